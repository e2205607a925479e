"""Puts the causes of a rise into words."""

from collections.abc import Iterable

from dclint.catalogue import say
from dclint.files.disk import shown
from dclint.model.settings import Settings
from dclint.model.text import Text

_MAX_CAUSES = 5


def edited(file: str) -> Text:
    return Text("gate.changed", subject=shown(file))


def causes_in_words(causes: Iterable[Text], settings: Settings) -> list[str]:
    worded = list(dict.fromkeys(say(cause, settings.lang) for cause in causes))
    if len(worded) <= _MAX_CAUSES + 1 or settings.whole_lists:
        return worded
    return [*worded[:_MAX_CAUSES], say(Text("gate.more-causes", count=len(worded) - _MAX_CAUSES), settings.lang)]

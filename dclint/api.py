"""The public Python interface. Everything else in the package may change between releases."""

import os
from collections.abc import Iterable

from dclint.catalogue import say
from dclint.lint import run
from dclint.lint.request import Request
from dclint.model.result import BatchResult, Failure, FileResult, Finding, Report
from dclint.model.settings import LANGUAGES, PLATFORMS, TIERS
from dclint.model.text import InputError

__all__ = ["BatchResult", "Failure", "FileResult", "Finding", "Report", "UsageError", "lint"]


class UsageError(ValueError):
    """A bad argument, config or baseline."""


def lint(
    *paths: str | os.PathLike[str],
    platform: str | None = None,
    tier: str | None = None,
    dynamic_atlas: bool | None = None,
    auto_atlas: bool | None = None,
    lang: str | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: str | os.PathLike[str] | None = None,
    since: str | None = None,
    batches: bool = False,
    cache: bool = True,
) -> Report:
    """Does what `dclint check` does, in this process. None leaves a setting to the config and the defaults."""
    for value, choices in ((platform, PLATFORMS), (tier, TIERS), (lang, LANGUAGES)):
        if value not in (None, *choices):
            raise UsageError(f"{value!r} is not one of {', '.join(choices)}")
    flags = {"platform": platform, "tier": tier, "dynamic-atlas": dynamic_atlas, "auto-atlas": auto_atlas, "lang": lang}
    request = Request(
        paths=[os.fspath(path) for path in paths] or ["."],
        flags={name: value for name, value in flags.items() if value is not None},
        select=list(select),
        ignore=list(ignore),
        config=None if config is None else os.fspath(config),
        use_cache=cache,
        with_batches=batches,
        since=since,
    )
    try:
        return run.lint(request)
    except InputError as error:
        raise UsageError(say(error.text, lang or "en")) from None

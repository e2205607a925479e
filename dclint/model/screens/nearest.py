"""Says that a name is wrong, and which one was probably meant."""

from collections.abc import Iterable

from dclint.model.text import Text


def not_found(message: str, wrong: str, choices: Iterable[str]) -> Text:
    """The names may be paths. One that only adds parents to `wrong`, or has other letter case, wins."""
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    wanted = wrong.lower().strip("/")
    longer = [choice for choice in by_lower_case if f"/{choice}".endswith(f"/{wanted}")]
    closest = get_close_matches(wanted, longer or by_lower_case, n=1, cutoff=0)
    problem = Text(message, name=wrong)
    return Text("screen.nearest", problem=problem, nearest=by_lower_case[closest[0]]) if closest else problem

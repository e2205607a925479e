"""Lints one target."""

from dclint import catalogue
from dclint.files.disk import as_input_error, shown
from dclint.files.tree import Tree
from dclint.lint.analysis import analyse
from dclint.lint.target import Target
from dclint.model.engine import Engine
from dclint.model.order.resorting import resort
from dclint.model.result import Failure, Outcome
from dclint.model.text import InputError, Text

_MAX_COPIES_DRAWN = 200  # the count of more is scaled from these


def lint_target(
    engine: Engine, tree: Tree, target: Target, with_batches: bool = False, with_pictures: bool = False
) -> Outcome:
    try:
        draw_list = target.draw(engine)
        if target.settings.copies > 1 and target.settings.budget is not None and draw_list.is_prefab:
            draw_list.calls_of_copies = _calls_of_copies(engine, target)
        result = analyse(draw_list, target.settings, tree.root, with_batches)
    except InputError as error:
        return failure_of(target, tree, error)
    except (MemoryError, OSError) as error:
        return failure_of(target, tree, as_input_error(error))
    result = result._replace(empty_renderers=draw_list.empty_renderers, has_budget=target.settings.budget is not None)
    return result._replace(picture=draw_list.picture()) if with_pictures else result


def failure_of(target: Target, tree: Tree, error: InputError) -> Failure:
    """A screen's failure stands at its config."""
    lang = target.settings.lang
    if target.screen:
        text = Text("screen.failed", name=target.screen.name, cause=error.text)
        return Failure(shown(target.config), catalogue.say(text, lang))
    return Failure(shown(tree.absolute(target.path)), catalogue.say(error.text, lang))


def _calls_of_copies(engine: Engine, target: Target) -> int:
    """The prefab's `copies`, filled and side by side, as a screen would count them."""
    from dclint.model.screen import Part, Screen

    path, settings = target.path, target.settings
    drawn = min(settings.copies, _MAX_COPIES_DRAWN)
    draw_list = engine.draw_screen(Screen(path, path, [Part(path, copies=drawn - 1)]), settings)
    resort(draw_list, settings.resorted)
    calls = sum(batch.calls for batch in draw_list.batcher.batches(draw_list.items))
    if calls < drawn:  # the copies share batches, so more of them add next to nothing
        return calls
    return calls * settings.copies // drawn

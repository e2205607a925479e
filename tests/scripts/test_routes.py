"""Equal routes are one object, for as long as anything holds one."""

import gc
import weakref

from dclint.files.cache import packed, unpacked
from dclint.scripts.script import CHILD, FIELD, NODE, THIS, Hop, Route


def test_a_route_from_the_cache_is_the_one_in_memory():
    route = Route(THIS).then(Hop(NODE)).down("Panel/Icon")
    assert route is Route(THIS, (Hop(NODE), Hop(CHILD, "Panel"), Hop(CHILD, "Icon")))
    assert unpacked(packed([route]))[0] is route


def test_a_route_that_no_record_holds_is_freed():
    """`watch` meets new ones with every edit of a script."""
    held = weakref.ref(Route(THIS).then(Hop(FIELD, "renamed since")))
    gc.collect()
    assert held() is None

"""Components that give the order of a node's children a meaning."""

from dclint.engines.cocos.scene.objects import SceneNode

_ORDERING = ("cc.Layout", "cc.PageView", "cc.ToggleContainer", "cc.TiledMap", "cc.TiledObjectGroup", "cc.RichText")


def fixes_order(parent: SceneNode) -> bool:
    if any(kind in parent.typed for kind in _ORDERING):
        return True
    # A PageView's pages are the children of its content, one or two levels down.
    above = (parent.parent, parent.parent and parent.parent.parent)
    views = (node.typed.get("cc.PageView") for node in above if node)
    return any(view and view.linked_node("_content") is parent for view in views)

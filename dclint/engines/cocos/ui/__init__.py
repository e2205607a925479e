"""2D: the renderers, and the order in which the engine walks them."""

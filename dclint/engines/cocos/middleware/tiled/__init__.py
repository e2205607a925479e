"""Tiled maps: the nodes that the engine builds from one, and what a layer draws."""

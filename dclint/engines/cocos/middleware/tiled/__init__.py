"""Tiled maps: the .tmx format, the nodes that the engine builds from it, and what a layer draws."""

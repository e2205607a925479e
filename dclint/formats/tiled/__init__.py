"""Tiled maps: the .tmx format."""

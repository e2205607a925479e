"""Cocos Creator 3.x: from project files to the items that the engine would draw."""

"""Cocos Creator 2.x. Its files are presented in the form of 3.x, so that all else is written once."""

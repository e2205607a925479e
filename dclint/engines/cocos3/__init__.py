"""Cocos Creator 3.x: what it does not share with 2.x."""

"""What Cocos Creator 2.x and 3.x share: from project files to the items that the engine would draw."""

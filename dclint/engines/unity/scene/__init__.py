"""From the text of a scene or prefab to a tree of GameObjects."""

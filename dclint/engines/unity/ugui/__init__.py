"""uGUI: from the GameObjects of a scene or prefab to the graphics that its canvases draw."""

"""Scene and prefab files, and the node tree that the engine builds from them."""

"""What the engine does to a tree between loading it and drawing it."""

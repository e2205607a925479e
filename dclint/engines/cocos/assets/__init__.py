"""The assets that a scene refers to, found through the .meta files of the project."""

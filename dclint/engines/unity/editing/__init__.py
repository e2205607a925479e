"""Changes to scenes, prefabs and assets that keep every other byte."""

"""The assets that renderers and prefab instances refer to."""

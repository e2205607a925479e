"""The save hooks, and how `dclint install` puts each into a project."""

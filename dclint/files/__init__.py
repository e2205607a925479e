"""Reading and writing: project files, git revisions, YAML and the cache. No engine knowledge."""

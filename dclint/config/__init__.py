"""`.dclint.yaml` and the flags, merged into the settings of each file."""

"""Engine-neutral values, and the recount that prices a remedy. Nothing here reads a file or prints."""

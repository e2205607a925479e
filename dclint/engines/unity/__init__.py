"""Unity: its projects, its text-serialised files and how it batches."""

"""File formats and algorithms that several engines need. No engine is imported here."""

"""Exit statuses."""

PASSED = 0
FINDINGS = 1
BAD_INPUT = 2  # usage, config, or a file that could not be read
BUG = 3
INTERRUPTED = 130

"""What the checks have in common."""

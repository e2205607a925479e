"""What can be told from the project's TypeScript without running it."""

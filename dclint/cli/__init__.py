"""One module for each command: it parses arguments, prints, and gives the exit status."""

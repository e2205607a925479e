"""One module for each output format. Each turns a finished `Report` into text, and knows nothing of how it was made."""

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "markdown", "html")

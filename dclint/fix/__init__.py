"""`dclint fix`: takes the findings that `check` keeps to the engine's editor, and proves each edit by a recount."""

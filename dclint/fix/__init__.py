"""`dclint fix`: remedies as the smallest edits to Cocos files, each proved by a recount before it is written."""

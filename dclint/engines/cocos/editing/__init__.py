"""The Cocos editor: from intents to the smallest edits of JSON files."""

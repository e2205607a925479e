"""The 2D renderers whose calls depend on an asset of another tool's format, or on what moves."""

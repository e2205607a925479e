"""Where the glyphs of a Text or a TextMeshPro text lie."""

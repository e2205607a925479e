"""From GameObjects to draw items, and the rules that merge them."""

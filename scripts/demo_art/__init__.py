"""The images of the demo game. Each module lists its own in `IMAGES`, by their paths under assets/art."""

"""The batcher of engines that merge each item with the one drawn before it, and instances with their equals."""

"""The batcher of engines that sort what does not overlap, so that like is drawn with like: Unity's uGUI."""

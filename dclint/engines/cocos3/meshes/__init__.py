"""3D: what the forward pipeline draws for each camera, with everything in view."""

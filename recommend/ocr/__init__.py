"""Reads the English and Greek text in pictures. Only `reader` loads the neural networks."""

"""A sentence encoder, which gives texts of like meaning like vectors, in whatever language."""

"""One tree of topics for items and links, kept by a classifier that learns from its editors."""

"""The index of items for search, and their vectors from the sentence encoder."""

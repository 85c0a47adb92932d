"""The text in pictures and videos: what has been read, and what is still to be read."""

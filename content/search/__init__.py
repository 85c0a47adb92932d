"""Search and related items."""

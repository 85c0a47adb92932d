"""The items that visitors have saved."""

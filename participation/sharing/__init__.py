"""Sending an item to a friend."""

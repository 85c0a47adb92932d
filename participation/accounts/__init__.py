"""Joining a visitor to an account, preferences, and downloading or erasing one's data."""

"""Joining votes to an account, favourites, and downloading or erasing one's data."""

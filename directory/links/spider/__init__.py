"""Fetching pages safely and politely. Nothing here touches the database."""

"""Subjects and their items."""

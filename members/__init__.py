"""Visitors, members' accounts and preferences."""

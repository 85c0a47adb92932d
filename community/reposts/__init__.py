"""Catching and merging reposts."""

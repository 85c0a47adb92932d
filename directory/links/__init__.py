"""Importing and crawling links."""

"""Benchmarks of reading pictures, and of telling reposts from new captions."""

PARTS = ["tuning", "held-out"]

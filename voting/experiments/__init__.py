"""Splitting visitors between strategies, and comparing the arms."""

"""The files that links come in: DMOZ dumps, bookmark exports and tables."""

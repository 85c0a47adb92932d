"""Freddy: a plain record of what happened goes in, a remark and a face come out."""

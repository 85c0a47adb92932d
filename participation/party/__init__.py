"""Parties: one screen hosts, and people play from their phones.

All state is in the database. Nothing runs in the background: the request that finds a round
complete, or its deadline past, moves the party on (`flow.py`).
"""

"""Telling those who ask: web push, the weekly letter, and the admin's webhook."""

"""Clients of the crawler and the store."""

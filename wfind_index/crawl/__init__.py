"""Fetching, parsing and storing, driven by a frontier."""

"""Feeds: reading them, indexing their entries, and writing them in other formats."""

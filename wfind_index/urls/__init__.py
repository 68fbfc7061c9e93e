"""Normalising, ranges, domains and URL groups."""

"""Texts that are their own source: plain text, and what the readers of markup and code share."""

"""The configuration folder, and where indexes live."""

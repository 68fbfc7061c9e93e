"""The two positional indexes."""

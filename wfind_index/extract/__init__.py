"""Bytes to text, links and headers: one module per format."""

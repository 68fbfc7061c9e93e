"""Candidate pages from the index, and their passages."""

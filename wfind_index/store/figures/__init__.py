"""Counts and reports."""

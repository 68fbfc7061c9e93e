"""Runs, earlier versions, and the index as it was."""

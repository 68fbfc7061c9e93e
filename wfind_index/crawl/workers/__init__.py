"""Processes that make calls for us, under limits on time and memory."""

"""The tables of today's format, and the migrations that lead to it."""

"""Ranking by meaning, the optional extra: a sentence-embedding model, and a vector for each passage."""

"""Folding, words and spans: the one definition that the index and the evaluator share."""

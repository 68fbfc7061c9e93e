"""The index proposes, the evaluator decides."""

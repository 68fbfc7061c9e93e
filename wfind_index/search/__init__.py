"""Ranked search: the search-box syntax, ranking, snippets and suggestions."""

"""Markdown. Its text is its source, so lines are grep's; the tree tells the words from the syntax."""

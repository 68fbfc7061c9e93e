"""grep: regular expressions within lines, with no folding. The planner narrows the documents."""

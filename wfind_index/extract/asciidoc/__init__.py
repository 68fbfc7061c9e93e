"""AsciiDoc. Its text is its source, and nothing that it names is opened."""

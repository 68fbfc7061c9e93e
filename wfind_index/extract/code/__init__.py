"""Source code. Its text is the file's own, and each definition in it is a section."""

"""The shape of a document: one typed tree for every format, its sections, and the writers that show it."""

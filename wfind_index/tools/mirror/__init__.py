"""A copy of a site that browses offline, written from the stored originals."""

"""Manual pages in man and mdoc, read without any system program."""

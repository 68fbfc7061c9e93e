"""One reading of one original: its texts, and the tables that are derived from them."""

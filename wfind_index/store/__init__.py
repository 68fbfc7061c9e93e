"""The database, and the two positional engines. All SQL is here."""

"""Web archives, into an index and out of it."""

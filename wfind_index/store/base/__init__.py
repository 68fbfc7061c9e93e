"""What the rest of the store stands on: the connection, the lock, and how values are packed."""

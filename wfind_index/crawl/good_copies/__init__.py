"""What may not replace a stored copy."""

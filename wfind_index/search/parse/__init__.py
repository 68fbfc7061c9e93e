"""From typed text to a request."""

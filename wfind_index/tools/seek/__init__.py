"""Search engines: asking several at once, and fetching what they find."""

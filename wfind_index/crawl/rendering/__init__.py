"""Pages that JavaScript draws: a browser runs them, and our own fetcher makes its requests."""

"""What a crawl takes and what it leaves out."""

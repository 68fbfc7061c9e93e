"""What is known of each URL: its document, links, attempts and place in a crawl."""

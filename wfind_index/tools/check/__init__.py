"""The link checker: a crawl with a scope of its own, then a pass over the links of the pages it read."""

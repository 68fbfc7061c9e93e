"""Going from page to page of a stored site: where links lead, its table of contents and its first page."""

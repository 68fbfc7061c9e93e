"""Finding a site's pages by the lists that it publishes."""

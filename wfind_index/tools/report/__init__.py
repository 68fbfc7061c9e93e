"""Reports on what an index knows of a site. None uses the network."""

"""find and grep for the web, local first."""

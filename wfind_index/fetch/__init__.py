"""Getting bytes politely from HTTP, FTP and local files."""

"""What the readers share to lay text out and give it a tree."""

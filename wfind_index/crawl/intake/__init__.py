"""From a body to stored documents."""

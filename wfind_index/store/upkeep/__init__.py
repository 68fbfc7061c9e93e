"""Work on a whole index: removing, verifying, rebuilding and merging."""

"""npm: what a project declares, what node_modules holds, and what that lets users import."""

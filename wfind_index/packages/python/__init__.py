"""Python: what a project declares, what its environment holds, and what that lets users import."""

"""The prose that a package does not install: from its source distribution, or from its site."""

"""From the definitions in a package to the pages of its public API, in any language."""

"""Side-by-side measurements of whole processes. docs/performance.md has the command and the figures."""

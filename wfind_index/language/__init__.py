"""The option table, the parser and the syntax tree. No I/O."""

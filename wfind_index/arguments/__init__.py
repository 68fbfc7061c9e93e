"""The option framework: what an option, its value and a command are."""

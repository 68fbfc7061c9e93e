"""Help, man pages and completions, generated from the commands' declarations."""

"""What a command accepts, where the Python API takes the same arguments. The rest are declared in cli/commands."""

"""Thin commands. Only this part prints or exits."""

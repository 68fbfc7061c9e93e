# Written by `python -m wfind_index.cli.reference` from the option table. Do not edit.
source (status dirname)/wfind-index.fish

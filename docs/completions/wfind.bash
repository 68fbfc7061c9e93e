# Written by `python -m wfind_index.cli.reference` from the option table. Do not edit.
source "$(dirname "${BASH_SOURCE[0]}")/wfind-index.bash"

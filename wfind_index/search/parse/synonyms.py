"""English words that manuals and the people who ask about them use for the same thing."""

_GROUPS = """
delete remove | show display print | create make generate | run execute launch | stop terminate kill cancel
change modify alter | update upgrade | undo revert | start begin | find search locate | check verify test
folder directory | argument parameter | option flag | setting configuration | error exception | maximum limit
size length | convert transform | merge combine join | compare diff | save store write | read load | fetch download
wait sleep delay | list enumerate | several multiple | latest last recent | disable off | replace substitute
trim strip | sort order | loop iterate | add append insert | rename move | empty blank | big large | fast speed
"""
SYNONYMS = {
    word: [other for other in group.split() if other != word]
    for group in _GROUPS.replace("\n", "|").split("|")
    for word in group.split()
}

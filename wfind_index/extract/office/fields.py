"""Word's field instructions, which docx, doc and RTF share."""

import re

_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_SWITCHES_WITH_VALUE = ("\\l", "\\o", "\\t", "\\*")


def hyperlink_target(instruction: str) -> str:
    """Where a HYPERLINK field leads; "" for any other field."""
    arguments = iter([quoted or bare for quoted, bare in _ARGUMENT.findall(instruction)])
    if next(arguments, "").upper() != "HYPERLINK":
        return ""
    address = bookmark = ""
    for argument in arguments:
        if argument.lower() in _SWITCHES_WITH_VALUE:
            value = next(arguments, "")
            bookmark = value if argument.lower() == "\\l" else bookmark
        elif not address and not re.fullmatch(r"\\\w", argument):
            address = argument.replace("\\\\", "\\")
    return f"{address}#{bookmark}" if bookmark else address

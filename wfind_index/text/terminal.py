"""Text from documents and servers, made harmless for a terminal."""

# Tabs and line feeds are layout. Bidirectional overrides can make one line look like another.
_CONTROLS = [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_ESCAPES = {code: f"\\x{code:02x}" for code in _CONTROLS}
_ESCAPES |= {code: f"\\u{code:04x}" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}
_ESCAPES |= {0xDC00 + code: f"\\x{code:02x}" for code in range(0x80, 0xA0)}  # the same controls in an undecodable name
_FIELD_ESCAPES = _ESCAPES | {0x09: "\\t", 0x0A: "\\n"}
_USUAL = b"\t\n" + bytes(range(0x20, 0x7F))
_LONG = 100  # characters; from here on, looking first is much quicker than translating


def unusual_characters(text: str) -> set[str]:
    """All but printable ASCII, tabs and line feeds. Ten times as quick as `set(text)`."""
    return set(text.encode(errors="surrogatepass").translate(None, _USUAL).decode(errors="surrogatepass"))


def printable(text: str) -> str:
    """Control characters as visible escapes; tabs and line feeds stay."""
    if len(text) > _LONG and _ESCAPES.keys().isdisjoint(map(ord, unusual_characters(text))):
        return text
    return text if text.isprintable() else text.translate(_ESCAPES)


def printable_field(text: str) -> str:
    """The same for one column of one line."""
    return text if text.isprintable() else text.translate(_FIELD_ESCAPES)

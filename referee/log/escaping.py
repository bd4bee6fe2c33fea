"""Keeping people's text as text. PGN has no escapes in comments, so HTML's `&#125;` serves."""

import re

_REFERENCE = re.compile(r"&#([0-9]{1,7});")
_STRAY_SPACE = re.compile(r"\A | \Z|(?<= ) ")


def reference(character: str) -> str:
    return f"&#{ord(character)};"


def escape(text: str, reserved: str = "") -> str:
    """One line from which `unescape` gets the text back, however its spaces are reflowed."""
    text = _REFERENCE.sub(lambda found: reference("&") + found[0][1:], text)
    text = "".join(c if c.isprintable() and c not in reserved else reference(c) for c in text)
    return _STRAY_SPACE.sub(reference(" "), text)


def unescape(text: str) -> str:
    return _REFERENCE.sub(_character, " ".join(text.split()))


def _character(found: re.Match[str]) -> str:
    code = int(found[1])
    encodable = code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    return chr(code) if encodable else found[0]

"""Any file as text, which is how a run's hash and `results.json` hold a game's files."""

import base64

BINARY = "data:;base64,"


def as_text(data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = BINARY
    return BINARY + base64.b64encode(data).decode() if text.startswith(BINARY) else text


def as_bytes(text: str) -> bytes:
    return base64.b64decode(text.removeprefix(BINARY)) if text.startswith(BINARY) else text.encode()

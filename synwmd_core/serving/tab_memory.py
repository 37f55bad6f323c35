"""The addresses of a tab's other pages. The tab keeps them, and hands them back when it connects anew.

So a reload or a restart loses no page's place, although the server holds nothing of a tab that is closed.
"""

import base64
import json
import zlib
from collections.abc import Mapping

Queries = Mapping[str, Mapping[str, str]]
"""The query of an address, by a name for its page."""

MOST_CHARACTERS = 6_000
"""It travels in the address of the WebSocket, and servers refuse a line of over 8 KB."""
_VERSION = 1
_MOST_UNPACKED_BYTES = 1 << 20


def packed(queries: Queries) -> str:
    content = json.dumps({"version": _VERSION, "queries": queries})
    return base64.urlsafe_b64encode(zlib.compress(content.encode())).decode().rstrip("=")


def unpacked(text: str) -> dict[str, dict[str, str]]:
    """Empty for whatever this release did not pack."""
    try:
        content = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), _MOST_UNPACKED_BYTES)
        stored = json.loads(content)
        if stored["version"] != _VERSION:
            return {}
        return {page: {name: str(value) for name, value in query.items()} for page, query in stored["queries"].items()}
    except (ValueError, zlib.error, LookupError, TypeError, AttributeError, RecursionError):
        return {}

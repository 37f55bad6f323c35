"""The keys of annotators' personal links.

Once a link is opened, its key lives in a cookie, and the address holds only a name for it that opens nothing.
"""

import hashlib
from collections.abc import Mapping
from urllib.parse import quote, unquote

KEEPING_PATH = "/auth/key"
"""A page posts here a key that it has just made for its own visitor."""
KEPT_SECONDS = 365 * 24 * 3600
_PREFIX = "synwmd_key_"
_LONGEST_KEY = 100


def name_of(key: str) -> str:
    return hashlib.sha256(f"{_PREFIX}{key[:_LONGEST_KEY]}".encode(errors="replace")).hexdigest()[:8]


def cookie_for(key: str) -> tuple[str, str]:
    """A cookie's name and value. Each key has its own, so people who share a browser never answer as one another."""
    return _PREFIX + name_of(key), quote(key[:_LONGEST_KEY], safe="", errors="replace")


def key_named(name: str, cookies: Mapping[str, str]) -> str:
    """The key that has this name. It is empty if this browser has not opened that link."""
    return unquote(cookies.get(_PREFIX + name, ""))


def keys_in(cookies: Mapping[str, str]) -> list[str]:
    """The keys of all the links that this browser has opened."""
    return [unquote(value) for name, value in cookies.items() if name.startswith(_PREFIX)]

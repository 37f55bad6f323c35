"""What a visitor may ask for. Forms, links, uploads and the JSON route all pass through here."""

import ipaddress
import json
import os
from collections.abc import Sequence

from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.registry import EMBEDDINGS
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.scoring.fitted_store import is_id
from synwmd_core.settings import Settings
from synwmd_core.text.languages.registry import languages_of

TOKEN_VARIABLE = "SYNWMD_TOKEN"
NO_TOKEN_VARIABLE = "SYNWMD_NO_TOKEN"
HOSTS_VARIABLE = "SYNWMD_HOSTS"
_ALLOWED_VARIABLE = "SYNWMD_EMBEDDINGS"
# Besides these and ids, each of these settings would take a path.
_KEYWORDS = {"flow": ("default", "dataset"), "whitening": ("default", "none", "dataset"), "calibration": ("default",)}


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def allow_embeddings(names: Sequence[str]) -> None:
    """For the operator: offer these vector files or hf: models too."""
    os.environ[_ALLOWED_VARIABLE] = json.dumps(list(names))


def offered_embeddings() -> list[str]:
    """The default, those that are already on this machine, and those that the operator named."""
    ready = [name for name, entry in EMBEDDINGS.items() if name == Settings.embedding or entry.is_ready()]
    return list(dict.fromkeys([*ready, *json.loads(os.environ.get(_ALLOWED_VARIABLE, "[]"))]))


def check_visitor_settings(settings: Settings) -> Settings:
    """Refuse whatever would make the server read a path or download a model of the visitor's choice."""
    method_entry(settings.method)
    languages_of(settings)
    if settings.embedding != settings.default_embedding and settings.embedding not in (offered := offered_embeddings()):
        raise InputError(
            f"This server does not offer the embedding {settings.embedding[:60]!r}. Choose {' or '.join(offered)}; "
            "whoever runs the server can add one with synwmd models download, or with --allow-embedding."
        )
    for name, keywords in _KEYWORDS.items():
        reference = getattr(settings, name)
        if reference not in keywords and not is_id(reference):
            raise InputError(
                f"Here the setting {name} takes “default” or an id, not a path. Upload the file in the app."
            )
    return settings

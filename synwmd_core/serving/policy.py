"""What a visitor may ask for. Forms, links, uploads and the JSON route all pass through here."""

import ipaddress
import json
import os
from collections.abc import Sequence
from contextlib import suppress

from synwmd_core.errors import InputError, ModelError
from synwmd_core.models.embeddings.registry import EMBEDDINGS
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS, METHODS, method_entry, with_method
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


def _named_by_operator() -> list[str]:
    return list(json.loads(os.environ.get(_ALLOWED_VARIABLE, "[]")))


def offered_cross_encoders() -> list[str]:
    """Those that the operator named."""
    from synwmd_core.models.cross_encoders import is_cross_encoder

    found = []
    for name in _named_by_operator():
        # A model that cannot be read stays among the embeddings, where choosing it says why.
        with suppress(ModelError):
            if is_cross_encoder(name):
                found.append(name)
    return found


def offered_embeddings() -> list[str]:
    """The default, those that are already on this machine, and those that the operator named."""
    ready = [name for name, entry in EMBEDDINGS.items() if name == Settings.embedding or entry.is_ready()]
    cross_encoders = offered_cross_encoders()
    return [name for name in dict.fromkeys([*ready, *_named_by_operator()]) if name not in cross_encoders]


def offered_methods() -> list[str]:
    return list(METHODS if offered_cross_encoders() else EMBEDDING_METHODS)


def with_offered_method(settings: Settings, method: str) -> Settings:
    """The settings under another method, with a model that this method can run."""
    changed = with_method(settings, method)
    offered = offered_cross_encoders()
    if method_entry(method).is_cross_encoder and offered and changed.embedding not in offered:
        return changed.updated({"embedding": offered[0]})
    return changed


def check_visitor_settings(settings: Settings) -> Settings:
    """Refuse whatever would make the server read a path or download a model of the visitor's choice."""
    method_entry(settings.method)
    languages_of(settings)
    is_allowed = settings.embedding in (settings.default_embedding, *_named_by_operator())
    if not is_allowed and settings.embedding not in (offered := offered_embeddings()):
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

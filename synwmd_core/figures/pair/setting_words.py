"""The settings as the app names them, for its controls and for what changed since a result was pinned."""

from synwmd_core.models.embeddings.registry import EMBEDDINGS
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.text.languages.registry import language_named

TITLES = {
    "method": "Method",
    "language": "Language",
    "embedding": "Model",
    "prompt": "Prompt",
    "prompt_b": "Another prompt for B",
    "flow": "Flow table",
    "whitening": "Whitening",
    "calibration": "Calibration",
    "flow_hops": "n · reach of the flow table",
    "damping": "d · damping of the flow table",
    "flow_context": "Context in the flow table",
    "subtree_hops": "m · depth of subtrees",
    "subtree_weight": "a · weight of subtrees",
    "distance_context": "A word's context",
    "alpha": "α · weight left to common words",
    "kappa": "κ · discount for moving",
    "iota": "ι · share of meaning against order",
    "positions": "Order distance",
    "lowercase": "Ignore case",
    "drop_punctuation": "Leave out punctuation",
    "drop_stop_words": "Leave out stop words",
    "stem": "Reduce words to stems",
    "threshold": "Threshold",
}
CHOICES = {
    "distance_context": {"subtrees": "Subtrees", "ngrams": "n-grams"},
    "positions": {"relative": "Relative", "whole": "Whole places"},
}
_NAMED_BY_ID = ("flow", "whitening", "calibration")


def plain_title(name: str) -> str:
    """Without its letter in the papers."""
    title = TITLES[name].rpartition(" · ")[2]
    return title[0].upper() + title[1:]


def change_of_setting(name: str, before: object, after: object) -> str:
    if name in _NAMED_BY_ID:
        return f"{plain_title(name)}: now {'none' if after == 'none' else 'another one'}."
    return f"{plain_title(name)}: now {_value(name, after)}, was {_value(name, before)}."


def _value(name: str, value: object) -> str:
    if name == "language":
        return " and ".join(language_named(code).title for code in str(value or "en").split(","))
    if value is None:
        return "not set"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float):
        return f"{value:g}"
    titles = {
        "method": {key: entry.title for key, entry in METHODS.items()},
        "embedding": {key: entry.title for key, entry in EMBEDDINGS.items()},
        **CHOICES,
    }
    return titles.get(name, {}).get(str(value), f"“{value}”")

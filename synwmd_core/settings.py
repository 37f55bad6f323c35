"""Everything that decides a score, checked in one place for Python, the commands, links and files."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat("synwmd-settings", 1, "settings file", "Make one with synwmd tune, or save one from the app.")
_FLAG_WORDS = {"true": True, "1": True, "false": False, "0": False}
_LANGUAGES = ("[a-z]{2,3}(,[a-z]{2,3})?", "a code such as de, or two such as en,de")
_PROMPT = ("[^\ud800-\udfff]{0,500}", "text of up to 500 characters")


@dataclass(frozen=True)
class Parameter:
    """One setting's type, range and meaning. Command flags and page controls are made from these."""

    name: str
    kind: type
    help: str
    symbol: str = ""
    """Its letter in the papers. One in ASCII is also a flag."""
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    pattern: tuple[str, str] | None = None
    """For free text: a regular expression that it must match, and the same in words for a message."""

    def read(self, value: object) -> object:
        """The value in this parameter's type, from that type or from its text."""
        if self.kind is bool:
            return self._read_flag(value)
        if self.pattern:
            expression, wanted = self.pattern
            if not (isinstance(value, str) and re.fullmatch(expression, value)):
                raise self._refusal(value, wanted)
            return value
        if self.kind is str:
            return self._read_name(value)
        return self._read_number(value)

    def _read_flag(self, value: object) -> bool:
        word = str(value).lower()
        if word not in _FLAG_WORDS:
            raise self._refusal(value, "true or false")
        return _FLAG_WORDS[word]

    def _read_name(self, value: object) -> str:
        name = str(value) if isinstance(value, Path) else value
        if not isinstance(name, str) or not name or not name.isprintable():
            raise self._refusal(name, "a name")
        if self.choices and name not in self.choices:
            raise self._refusal(name, " or ".join(self.choices))
        return name

    def _read_number(self, value: object) -> object:
        try:
            number = float(str(value))
        except ValueError:
            number = math.nan
        must_be_whole = self.kind is int
        if not self.low <= number <= self.high or (must_be_whole and not number.is_integer()):
            noun = "a whole number" if must_be_whole else "a number"
            raise self._refusal(value, f"{noun} from {self.low:g} to {self.high:g}")
        return self.kind(number)

    def _refusal(self, value: object, wanted: str) -> InputError:
        label = f"{self.name} ({self.symbol})" if self.symbol else self.name
        return InputError(f"The setting {label} cannot be {repr(value)[:60]}. Use {wanted}.")


_PARAMETERS = (
    Parameter("method", str, "Compute the similarity with this method."),
    # Before the embedding, whose default it changes, since a link's settings are read one by one.
    Parameter(
        "language",
        str,
        "Read the texts in this language, such as de. With two, such as en,de, the second text is a translation of "
        "the first. Default: en.",
        pattern=_LANGUAGES,
    ),
    Parameter(
        "embedding",
        str,
        "Take the word vectors from minilm, multilingual, spacy-lg, word2vec, bert, simcse, hf:MODEL or a file of "
        "vectors. With the method cross-encoder, name that model as hf:MODEL. Default: minilm for English, otherwise "
        "multilingual.",
    ),
    Parameter(
        "prompt",
        str,
        "With the method model-cosine, put this before each text. It may be the name of one of the model's own "
        "prompts.",
        pattern=_PROMPT,
    ),
    Parameter("prompt_b", str, "With the method model-cosine, use this prompt for the second text.", pattern=_PROMPT),
    Parameter(
        "flow",
        str,
        "Weigh the words by this flow table: default (the shipped one), dataset (built from the input file), a file "
        "from synwmd flow, or a table's id.",
    ),
    Parameter(
        "whitening",
        str,
        "Decorrelate the word vectors with this whitening: default (only BERT has one), none, dataset (fitted on the "
        "input file), a file from synwmd whiten, or an id.",
    ),
    Parameter(
        "calibration",
        str,
        "Use your own rating scale or meaning check: a file from synwmd calibrate, or its id. Default: the shipped "
        "ones.",
    ),
    Parameter(
        "flow_hops",
        int,
        "When a flow table is built, count words up to this many steps apart as occurring together. Default: 3.",
        symbol="n",
        low=1,
        high=10,
    ),
    Parameter(
        "damping",
        float,
        "When a flow table is built, use this damping factor in PageRank. Default: 0.2.",
        symbol="d",
        low=0,
        high=0.99,
    ),
    Parameter(
        "flow_context",
        str,
        "When a flow table is built, count those steps along the dependency tree or along the sentence. Default: tree.",
        choices=("tree", "window"),
    ),
    Parameter(
        "subtree_hops",
        int,
        "In SynWMD's cost of moving a word, compare subtrees up to this deep.",
        symbol="m",
        low=1,
        high=10,
    ),
    Parameter(
        "subtree_weight",
        float,
        "In that cost, give the subtrees this weight beside the word itself. Default: 1 or 0.2, by embedding.",
        symbol="a",
        low=0,
        high=10,
    ),
    Parameter(
        "distance_context",
        str,
        "In that cost, take a word's context from its subtrees or from the words next to it.",
        choices=("subtrees", "ngrams"),
    ),
    Parameter(
        "alpha",
        float,
        "Set the smoothing of the hybrid's word weights (SIF). A lower value discounts common words more.",
        symbol="α",
        low=0.0001,
        high=100,
    ),
    Parameter("kappa", float, "Set how much the hybrid discounts a word that moved.", symbol="κ", low=0, high=100),
    Parameter(
        "iota",
        float,
        "Give overall meaning (SIF) this share of the hybrid's score, and word order the rest.",
        symbol="ι",
        low=0,
        high=1,
    ),
    Parameter(
        "positions",
        str,
        "Measure how far a word moved as a share of the sentence's length, or in whole places.",
        choices=("relative", "whole"),
    ),
    Parameter("lowercase", bool, "Ignore the difference between capitals and small letters."),
    Parameter("drop_punctuation", bool, "Leave punctuation out."),
    Parameter("drop_stop_words", bool, "Leave out very common words, such as 'the'. Negations always stay."),
    Parameter("stem", bool, "Reduce words to their stems."),
    Parameter(
        "threshold",
        float,
        "Count a pair as a paraphrase from this score upwards. Default: 0.5; the meaning check has its own.",
        low=0,
        high=1,
    ),
)
PARAMETERS = {parameter.name: parameter for parameter in _PARAMETERS}


@dataclass(frozen=True)
class Settings:
    """A value for each of ``PARAMETERS``. None stands for the default that the other settings call for."""

    method: str = "synwmd"
    embedding: str = "minilm"
    flow: str = "default"
    whitening: str = "default"
    calibration: str = "default"
    flow_hops: int | None = None
    damping: float | None = None
    flow_context: str | None = None
    subtree_hops: int = 3
    subtree_weight: float | None = None
    distance_context: str = "subtrees"
    alpha: float = 0.6876
    kappa: float = 0.09611
    iota: float = 0.3
    positions: str = "relative"
    lowercase: bool = True
    drop_punctuation: bool = True
    drop_stop_words: bool = False
    stem: bool = False
    threshold: float | None = None
    language: str | None = None
    prompt: str | None = None
    prompt_b: str | None = None

    def __post_init__(self) -> None:
        for name, parameter in PARAMETERS.items():
            value = getattr(self, name)
            may_be_none = getattr(Settings, name) is None
            if not (value is None and may_be_none):
                object.__setattr__(self, name, parameter.read(value))

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with these changes. Another language brings its default embedding, unless one was chosen."""
        for name in changes:
            if name not in PARAMETERS:
                raise InputError(f"There is no setting {name[:60]!r}. The settings are: {', '.join(PARAMETERS)}.")
        updated = replace(self, **changes)
        if "language" in changes and "embedding" not in changes and self.embedding == self.default_embedding:
            return replace(updated, embedding=updated.default_embedding)
        return updated

    @property
    def is_english(self) -> bool:
        return self.language in (None, "en", "en,en")

    @property
    def default_embedding(self) -> str:
        return Settings.embedding if self.is_english else "multilingual"

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def settings_to_json(settings: Settings, notes: Mapping[str, object] | None = None) -> str:
    """``notes`` say where the values came from; they are not read back."""
    return json.dumps(_FILE.heading | {"settings": settings.to_dict(), "notes": notes or {}}, indent=2) + "\n"


def settings_from_json(content: bytes, name: str) -> Settings:
    with _FILE.reading(name):
        return Settings().updated({**_FILE.decoded(content, name)["settings"]})


def read_settings(path: Path) -> Settings:
    return settings_from_json(_FILE.bytes_at(path), path.name)


def write_settings(settings: Settings, path: Path, notes: Mapping[str, object] | None = None) -> None:
    with replacing(path) as scratch:
        scratch.write_text(settings_to_json(settings, notes), encoding="utf-8")

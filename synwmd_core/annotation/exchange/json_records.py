"""The exchange records: one JSON object for the project, for each answer, and for each pair without one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from synwmd_core.annotation.answer_json import answer_to_dict, link_list, read_answer, read_link_list, read_number_pairs
from synwmd_core.annotation.fields import read_flag, read_id, read_name, read_number, read_time, refusal
from synwmd_core.annotation.project_settings import ProjectSettings, Scale
from synwmd_core.annotation.records import AIDS, GOLD, Entry, ProjectPair, Span, Tokenised
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.storage.project import standing
from synwmd_core.errors import InputError
from synwmd_core.text.limits import check_pair
from synwmd_core.text.links import LinkSet

FORMAT = "synwmd-project"
VERSION = 1

Record = dict[str, Any]

_KINDS = ("answer", "gold", "undone", "pair")


@dataclass(frozen=True)
class Incoming:
    """What one line says. An entry's time is empty where the line gives none."""

    pair: ProjectPair
    has_tokens: bool
    entries: tuple[Entry, ...]


def project_record(rules: ProjectSettings) -> Record:
    return {"kind": "project", "format": FORMAT, "version": VERSION, **rules.to_dict()}


def pair_record(pair: ProjectPair, history: Sequence[Entry] = ()) -> Record:
    """``history`` is all of one person's entries for the pair, oldest first."""
    record: Record = {"id": pair.id, "sentence1": pair.a.text, "sentence2": pair.b.text}
    current = standing(list(history))
    if current is None:
        record |= {"kind": "undone", "author": history[0].annotator or None} if history else {"kind": "pair"}
    elif current.annotator == GOLD:
        record |= {**_entry_to_dict(current), "kind": "gold"}
    else:
        record |= {"annotator": current.annotator, **_entry_to_dict(current), "kind": "answer"}
    if others := [entry for entry in history if entry is not current]:
        record["history"] = [_entry_to_dict(entry) | {"undone": entry.undone} for entry in others]
    for side, sentence in (("1", pair.a), ("2", pair.b)):
        record[f"tokens{side}"] = sentence.tokens
        record[f"offsets{side}"] = [list(span) for span in sentence.spans]
    return record if pair.disagreement is None else record | {"disagreement": pair.disagreement}


def _entry_to_dict(entry: Entry) -> Record:
    content = answer_to_dict(entry.answer) | {
        "time": entry.time,
        "shown": sorted(entry.shown),
        "shown_later": sorted(entry.shown_later),
        "suggested": None if entry.suggested is None else link_list(entry.suggested.sure),
        "suggestions_changed": entry.suggestions_changed,
    }
    return content | {"adjudicator": entry.adjudicator} if entry.adjudicator else content


def is_project_record(record: Mapping[str, Any]) -> bool:
    return record.get("kind") == "project"


def read_rules(record: Mapping[str, Any]) -> ProjectSettings:
    version = record.get("version")
    if record.get("format") != FORMAT or type(version) is not int or version < 1:
        raise InputError("These are not the settings of a synwmd project. Remove them, or export again.")
    if version > VERSION:
        raise InputError("It was written by a newer version of synwmd. Upgrade to import it.")
    return ProjectSettings.from_dict(record)


def read_record(record: Mapping[str, Any], scale: Scale, earlier: Mapping[str, ProjectPair]) -> Incoming:
    """``earlier`` holds the pairs of the lines above, whose tokens serve a line that has none."""
    for key in ("id", "sentence1", "sentence2"):
        if record.get(key) is None:
            raise InputError(f"It has no “{key}”. Give every record an id, sentence1 and sentence2.")
    pair_id = read_id(record["id"])
    check_pair(record["sentence1"], record["sentence2"])
    known = earlier.get(pair_id)
    given = [_read_tokens(record, side) for side in "12"]
    a, b = (
        tokens or (previous if previous and previous.text == text else tokenise(text))
        for tokens, previous, text in (
            (given[0], known and known.a, record["sentence1"]),
            (given[1], known and known.b, record["sentence2"]),
        )
    )
    disagreement = record.get("disagreement")
    pair = ProjectPair(pair_id, a, b, None if disagreement is None else read_number("disagreement", disagreement, 0, 1))
    return Incoming(known if known and known == pair else pair, any(given), _read_entries(record, pair, scale))


def _read_tokens(record: Mapping[str, Any], side: str) -> Tokenised | None:
    text, tokens, offsets = (record.get(f"{key}{side}") for key in ("sentence", "tokens", "offsets"))
    assert isinstance(text, str)
    if tokens is None and offsets is None:
        return None
    if tokens is not None and not (isinstance(tokens, list) and all(type(word) is str for word in tokens)):
        raise refusal(f"tokens{side}", tokens, "a list of words")
    if offsets is None:
        spans = _find_tokens(text, tokens or [])
    else:
        spans = read_number_pairs(f"offsets{side}", offsets, "a list of [start, end]")
    sentence = Tokenised(text, tuple(spans))
    ends = [0, *(end for _, end in spans)]
    in_order = all(last <= start < end <= len(text) for last, (start, end) in zip(ends, spans, strict=False))
    if not spans or not in_order or tokens not in (None, sentence.tokens):
        raise InputError(
            f"Its tokens or offsets do not match sentence{side}. List the tokens in order as the sentence spells "
            "them, and count offsets in code points."
        )
    return sentence


def _find_tokens(text: str, tokens: Sequence[str]) -> list[Span]:
    spans, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        end = start + len(token)
        spans.append((start, end))
    return spans


def _read_entries(record: Mapping[str, Any], pair: ProjectPair, scale: Scale) -> tuple[Entry, ...]:
    kind = record.get("kind") or "pair"
    if kind not in _KINDS:
        raise refusal("kind", kind, " or ".join(_KINDS))
    if kind == "gold":
        name = GOLD
    elif kind == "undone":
        name = GOLD if record.get("author") is None else read_name(record["author"], "author")
    elif record.get("annotator") is not None:
        name = read_name(record["annotator"])
    elif record.get("rating") is not None or any(record.get(key) for key in ("sure", "possible", "note")):
        raise InputError("It has an answer but no “annotator”. Say whose answer it is.")
    else:
        return ()
    history = record.get("history") or []
    if not isinstance(history, list) or not all(isinstance(item, dict) for item in history):
        raise refusal("history", history, "a list of earlier answers")
    contents = history if kind == "undone" else [*history, record]
    return tuple(_read_entry(content, pair, name, scale) for content in contents)


def _read_entry(content: Mapping[str, Any], pair: ProjectPair, name: str, scale: Scale) -> Entry:
    time, suggested, adjudicator = (content.get(key) for key in ("time", "suggested", "adjudicator"))
    shown = _read_aids("shown", content.get("shown") or [])
    return Entry(
        pair.id,
        name,
        read_answer(content, scale, pair.lengths),
        "" if time is None else read_time(time),
        shown,
        _read_aids("shown_later", content.get("shown_later") or []) - shown,
        None if suggested is None else LinkSet(read_link_list("suggested", suggested, pair.lengths)),
        read_name(adjudicator, "adjudicator") if adjudicator else "",
        read_flag("undone", content.get("undone", False)),
    )


def _read_aids(field: str, value: object) -> frozenset[str]:
    if not isinstance(value, list) or not all(aid in AIDS for aid in value):
        raise refusal(field, value, f"a list of some of {', '.join(AIDS)}")
    return frozenset(value)

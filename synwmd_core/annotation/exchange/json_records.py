"""The exchange records: one JSON object for the project, for each answer, and for each pair without one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from synwmd_core.annotation.answer_json import (
    answer_to_dict,
    link_list,
    mark_list,
    read_answer,
    read_link_list,
    read_marks,
    read_number_pairs,
    read_rating,
)
from synwmd_core.annotation.exchange.answer_edits import cells_of
from synwmd_core.annotation.exchange.fingerprints import AS_EXPORTED, COLUMN, Exported, fingerprints_of, read_exported
from synwmd_core.annotation.exchange.partial_answers import fields_lacking
from synwmd_core.annotation.fields import read_flag, read_id, read_name, read_number, read_text, read_time, refusal
from synwmd_core.annotation.project_settings import ProjectSettings, Scale
from synwmd_core.annotation.records import AIDS, GOLD, MAX_SECONDS, Entry, ProjectPair, Tokenised
from synwmd_core.annotation.retokenising import is_version_of, tokenise
from synwmd_core.annotation.review.gold import GOLD_ONLY
from synwmd_core.annotation.storage.project import standing
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import MAX_ROW_CHARACTERS
from synwmd_core.text.limits import MAX_CHARACTERS, check_pair
from synwmd_core.text.links import LinkSet
from synwmd_core.text.tokens import Span
from synwmd_core.text.words import is_word

FORMAT = "synwmd-project"
VERSION = 3

Record = dict[str, Any]
PairValue = str | float | None
"""A sentence, another column's cell, or the known answer as files hold it. An empty cell is None."""

_KINDS = ("answer", "gold", "undone", "pair")


@dataclass(frozen=True)
class Incoming:
    """What one line says. An entry's time is empty where the line gives none."""

    pair: ProjectPair
    has_tokens: bool
    entries: tuple[Entry, ...]
    corrected: ProjectPair | None = None
    """The sentences as they were edited after the export. The links still count the tokens of ``pair``."""
    is_unverified: bool = False
    """Whether an exported answer has links, and nothing tells any more which tokens they count."""
    lacking: frozenset[str] = frozenset()
    """The fields of the last entry that the line says nothing about."""
    cells: Mapping[str, PairValue] = field(default_factory=dict)
    """The pair's cells that the line gives."""
    said: Mapping[str, Any] = field(default_factory=dict)
    """The cells that it gives of the last entry, even if they contradict each other. Empty if it has only history."""
    exported: Exported | None = None
    is_export: bool = False
    """Whether it has a kind, as the rows of every release's exports do."""
    gold: Mapping[str, object] = field(default_factory=dict)
    """For a row of the gold set: the cells that were worked out from the answers."""

    @property
    def annotator(self) -> str | None:
        return self.entries[-1].annotator if self.entries else None

    @property
    def exported_answer(self) -> Exported | None:
        """None also where only the pair was exported, as with an annotation that was made in Label Studio."""
        return self.exported if self.exported and "kind" in self.exported.fingerprints else None


def project_record(rules: ProjectSettings) -> Record:
    return {
        "kind": "project",
        "format": FORMAT,
        "version": VERSION,
        **rules.to_dict(),
    }


def pair_record(pair: ProjectPair, scale: Scale, history: Sequence[Entry] = ()) -> Record:
    """``history`` is all of one person's entries for the pair, oldest first."""
    record: Record = {"id": pair.id, "sentence1": pair.a.text, "sentence2": pair.b.text}
    current = standing(list(history))
    if current is None:
        record |= {"kind": "undone", "author": history[0].annotator or None} if history else {"kind": "pair"}
    elif current.annotator == GOLD:
        record |= {**_entry_to_dict(current, scale), "kind": "gold"}
    else:
        record |= {"annotator": current.annotator, **_entry_to_dict(current, scale), "kind": "answer"}
    if others := [entry for entry in history if entry is not current]:
        record["history"] = [_entry_to_dict(entry, scale) | {"undone": entry.undone} for entry in others]
    for side, sentence in (("1", pair.a), ("2", pair.b)):
        record[f"tokens{side}"] = sentence.tokens
        record[f"offsets{side}"] = [list(span) for span in sentence.spans]
    optional = {
        "disagreement": pair.disagreement,
        "known": scale.written(pair.known),
        "columns": dict(pair.columns) or None,
    }
    record |= {key: value for key, value in optional.items() if value is not None}
    return record | {AS_EXPORTED: fingerprints_of(record)}


def _entry_to_dict(entry: Entry, scale: Scale) -> Record:
    content = answer_to_dict(entry.answer) | {
        "rating": scale.written(entry.answer.rating),
        "time": entry.time,
        "shown": sorted(entry.shown),
        "shown_later": sorted(entry.shown_later),
        "suggested": None if entry.suggested is None else link_list(entry.suggested.sure),
        "suggestions_changed": entry.suggestions_changed,
    }
    optional = {
        "adjudicator": entry.adjudicator or None,
        "links_asked": None if entry.links_asked else False,
        "suggested_marks": None if entry.suggested_marks is None else mark_list(entry.suggested_marks),
        "seconds": entry.seconds,
    }
    return content | {key: value for key, value in optional.items() if value is not None}


def is_project_record(record: Mapping[str, Any]) -> bool:
    return record.get("kind") == "project"


def read_rules(record: Mapping[str, Any]) -> ProjectSettings:
    version = record.get("version")
    if record.get("format") != FORMAT or type(version) is not int or version < 1:
        raise InputError("These are not the settings of a synwmd project. Remove them, or export again.")
    if version > VERSION:
        raise InputError("It was written by a newer version of synwmd. Upgrade to import it.")
    return ProjectSettings.from_dict(record)


def is_gold_table(keys: Collection[str]) -> bool:
    """Its scores are nobody's answers, so it brings only pairs."""
    return all(key in keys for key in GOLD_ONLY[:3]) and "kind" not in keys and "annotator" not in keys


def has_lost_its_tokens(record: Mapping[str, Any]) -> bool:
    """As an exported row has whose ``details`` were cleared."""
    return bool(record.get("time") and record.get("kind")) and not (record.get("tokens1") or record.get("offsets1"))


def read_record(
    record: Mapping[str, Any], rules: ProjectSettings, earlier: Callable[[str], ProjectPair | None]
) -> Incoming:
    """``earlier`` finds an id's pair elsewhere in the file or the project. Its tokens serve a line with none."""
    scale = rules.rating_scale
    for key in ("id", "sentence1", "sentence2"):
        if record.get(key) is None:
            raise InputError(f"It has no “{key}”. Give every record an id, sentence1 and sentence2.")
    gold = {key: record[key] for key in (*GOLD_ONLY, "marks") if key in record} if is_gold_table(record) else {}
    if gold:
        # Its other keys are the file's own columns, whatever they are called.
        others = record.get("columns") if isinstance(record.get("columns"), dict) else None
        record = {key: record[key] for key in ("id", "sentence1", "sentence2")} | {"columns": others}
    pair_id, texts = read_id(record["id"]), (record["sentence1"], record["sentence2"])
    check_pair(*texts)
    exported = read_exported(record)
    edited = exported.edited if exported else ()
    if exported and exported.time:
        record = {**record, "time": exported.time}
    if "marks" in edited and record["marks"] is None:
        record = {**record, "marks": []}
    given = [_read_tokens(record, side, f"sentence{side}" in edited) for side in "12"]
    known = None if all(given) else earlier(pair_id)
    a, b = (
        tokens or (previous if previous and previous.text == text else tokenise(text, rules.language, side))
        for side, tokens, previous, text in zip(
            (0, 1), given, (known.a, known.b) if known else (None, None), texts, strict=True
        )
    )
    disagreement = record.get("disagreement")
    disagreement = None if disagreement is None else read_number("disagreement", disagreement, 0, 1)
    columns = _read_columns(record.get("columns"))
    filled = tuple((name, cell) for name, cell in columns.items() if cell is not None)
    pair = ProjectPair(pair_id, a, b, disagreement, filled, read_rating(record.get("known"), scale))
    is_bare = has_lost_its_tokens(record)
    if is_bare and known and is_version_of(known, pair):
        pair = replace(pair, a=known.a, b=known.b)
    corrected = None
    if (pair.a.text, pair.b.text) != texts:
        a, b = (
            old if old.text == text else tokenise(text, rules.language, side)
            for side, old, text in zip((0, 1), (pair.a, pair.b), texts, strict=True)
        )
        corrected = replace(pair, a=a, b=b)
    entries = _read_entries(record, pair, scale)
    is_unverified = is_bare and known is None and any(any(x.answer.links) or x.answer.marks for x in entries)
    cells: dict[str, PairValue] = {"sentence1": texts[0], "sentence2": texts[1]}
    cells |= {COLUMN + name: cell for name, cell in columns.items() if name not in gold}
    if pair.known is not None or "known" in edited:
        cells["known"] = scale.written(pair.known)
    has_answer = bool(entries) and not _is_history_only(record)
    lacking = fields_lacking(record) if has_answer else frozenset()
    said = _said(record, entries[-1], pair, lacking) if has_answer else {}
    is_export = record.get("kind") is not None
    return Incoming(
        pair, any(given), entries, corrected, is_unverified, lacking, cells, said, exported, is_export, gold
    )


def _said(record: Mapping[str, Any], entry: Entry, pair: ProjectPair, lacking: frozenset[str]) -> dict[str, Any]:
    cells = cells_of(entry.answer) | {
        "skipped": bool(record.get("skipped")),
        "possible": read_link_list("possible", record.get("possible") or [], pair.lengths),
    }
    # In an export, null is what was there or what it was emptied to.
    is_export = record.get("kind") is not None
    return {key: cell for key, cell in cells.items() if key not in lacking or (is_export and key in record)}


def _is_history_only(record: Mapping[str, Any]) -> bool:
    return record.get("kind") == "undone" and record.get("annotator") is None


def _read_columns(value: object) -> dict[str, str | None]:
    if not isinstance(value, dict | None):
        raise refusal("columns", value, "an object of texts")
    cells = {
        read_text("columns", name, 1_000): "" if text is None else read_text(name, text, MAX_ROW_CHARACTERS)
        for name, text in (value or {}).items()
    }
    return {name: text if text.strip() else None for name, text in cells.items()}


def _read_tokens(record: Mapping[str, Any], side: str, is_edited: bool) -> Tokenised | None:
    text, tokens, offsets = (record.get(f"{key}{side}") for key in ("sentence", "tokens", "offsets"))
    assert isinstance(text, str)
    if tokens is None and offsets is None:
        return None
    if tokens is not None and not (isinstance(tokens, list) and all(type(word) is str for word in tokens)):
        raise refusal(f"tokens{side}", tokens, "a list of words")
    if is_edited and tokens:
        # Replace All changes the tokens too, and then they no longer fit their offsets.
        text, offsets = " ".join(tokens) + " ", None
    if offsets is None:
        spans = _find_tokens(text, tokens or [])
    else:
        spans = read_number_pairs(f"offsets{side}", offsets, "a list of [start, end]")
    sentence = Tokenised(text, tuple(spans))
    if (
        tokens
        and offsets
        and len(tokens) == len(spans)
        and (tokens != sentence.tokens or is_word(text[spans[-1][1] :]))
    ):
        # The sentence was edited after the export, and its tokens still tell what it was.
        text = _text_of(tokens, spans)
        sentence = Tokenised(text, tuple(spans))
    ends = [0, *(end for _, end in spans)]
    in_order = all(last <= start < end <= len(text) for last, (start, end) in zip(ends, spans, strict=False))
    if not spans or not in_order or tokens not in (None, sentence.tokens):
        raise InputError(
            f"Its tokens or offsets do not match sentence{side}. List the tokens in order as the sentence spells "
            "them, and count offsets in code points."
        )
    return sentence


def _text_of(tokens: Sequence[str], spans: Sequence[Span]) -> str:
    text = ""
    for token, (start, _) in zip(tokens, spans, strict=True):
        text = text.ljust(min(start, MAX_CHARACTERS)) + token
    return text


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
    elif record.get("annotator") is not None:
        name = read_name(record["annotator"])
    elif _has_answer(record):
        raise InputError("It has an answer but no “annotator”. Say whose answer it is.")
    elif kind == "undone":
        name = GOLD if record.get("author") is None else read_name(record["author"], "author")
    else:
        return ()
    history = record.get("history") or []
    if not isinstance(history, list) or not all(isinstance(item, dict) for item in history):
        raise refusal("history", history, "a list of earlier answers")
    if kind == "undone" and not _is_history_only(record) and record.get("author") != name:
        history = []  # Someone else has answered on this row.
    contents = history if _is_history_only(record) else [*history, record]
    return tuple(_read_entry(content, pair, name, scale) for content in contents)


def _has_answer(record: Mapping[str, Any]) -> bool:
    """A gold table, whose rows have no kind, has marks that are nobody's."""
    keys = ["sure", "possible", "note", "flagged", "skipped"]
    if "kind" in record:
        keys.append("marks")
    return record.get("rating") is not None or any(record.get(key) for key in keys)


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
        links_asked=content.get("links_asked") is None or read_flag("links_asked", content["links_asked"]),
        suggested_marks=read_marks("suggested_marks", content.get("suggested_marks"), pair.lengths),
        seconds=None
        if (seconds := content.get("seconds")) is None
        else read_number("seconds", seconds, 0, MAX_SECONDS),
    )


def _read_aids(field: str, value: object) -> frozenset[str]:
    if not isinstance(value, list) or not all(aid in AIDS for aid in value):
        raise refusal(field, value, f"a list of some of {', '.join(AIDS)}")
    return frozenset(value)

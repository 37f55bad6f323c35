"""Reads one exchange record, and checks it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Strict, StrictStr

from synwmd_core.annotation.answer_json import (
    AnswerLimits,
    AnswerRecord,
    Links,
    Marks,
    NumberPairs,
    mark_set,
    read_link_list,
    read_rating,
)
from synwmd_core.annotation.exchange.answer_edits import cells_of
from synwmd_core.annotation.exchange.fingerprints import (
    COLUMN,
    Exported,
    read_exported,
)
from synwmd_core.annotation.exchange.json_records import FORMAT, REQUIRED, VERSION, Record, is_gold_table
from synwmd_core.annotation.exchange.partial_answers import fields_lacking
from synwmd_core.annotation.fields import Name, Time, read_id, read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import AIDS, GOLD, MAX_SECONDS, Entry, ProjectPair, Tokenised
from synwmd_core.annotation.retokenising import is_version_of, tokenise_if_new, with_sentences
from synwmd_core.annotation.review.gold import GOLD_ONLY
from synwmd_core.errors import InputError
from synwmd_core.support.validation import (
    EMPTY_AS_NONE,
    Between,
    Flag,
    Model,
    Text,
    max_characters,
    satisfies,
    validated,
    wanted,
)
from synwmd_core.tables.sources import MAX_ROW_CHARACTERS
from synwmd_core.text.limits import MAX_CHARACTERS, check_pair
from synwmd_core.text.links import LinkSet
from synwmd_core.text.tokens import Span
from synwmd_core.text.words import is_word

PairValue = str | float | None
"""A sentence, another column's cell, or the known answer as files hold it. An empty cell is None."""

_KINDS = ("answer", "gold", "undone", "pair")
_MAX_COLUMN_NAME = 1_000

_Kind = Annotated[StrictStr, satisfies(lambda kind: kind in _KINDS), wanted(" or ".join(_KINDS))]
_Tokens = Annotated[list[StrictStr], Strict(), wanted("a list of words")]
_Offsets = Annotated[NumberPairs, wanted("a list of [start, end]")]
_ColumnName = Annotated[Text, max_characters(_MAX_COLUMN_NAME)]
_Cell = Annotated[Text, max_characters(MAX_ROW_CHARACTERS)]
_Columns = Annotated[dict[_ColumnName, _Cell | None], wanted("an object of texts")]
_History = Annotated[list[dict[Any, Any]], Strict(), wanted("a list of earlier answers")]
_Aid = Annotated[StrictStr, satisfies(lambda aid: aid in AIDS)]
_Aids = Annotated[list[_Aid], Strict(), wanted(f"a list of some of {', '.join(AIDS)}")]


class _PairRecord(Model):
    """The optional keys of a pair. The offsets are validated later, since those of an edited sentence are ignored."""

    tokens1: _Tokens | None = None
    tokens2: _Tokens | None = None
    disagreement: Annotated[float, Between(0, 1)] | None = None
    columns: _Columns | None = None
    kind: Annotated[_Kind | None, EMPTY_AS_NONE] = None


class _EntryRecord(AnswerRecord):
    """An answer with its circumstances: the line's own, or one of its ``history``."""

    time: Time | None = None
    shown: Annotated[_Aids | None, EMPTY_AS_NONE] = None
    shown_later: Annotated[_Aids | None, EMPTY_AS_NONE] = None
    suggested: Links | None = None
    adjudicator: Annotated[Name | None, EMPTY_AS_NONE] = None
    undone: Flag = False
    links_asked: Flag | None = None
    suggested_marks: Marks | None = None
    seconds: Annotated[float, Between(0, MAX_SECONDS)] | None = None

    def entry(self, pair_id: str, annotator: str) -> Entry:
        shown = frozenset(self.shown or ())
        return Entry(
            pair=pair_id,
            annotator=annotator,
            answer=self.answer(),
            time=self.time or "",
            shown=shown,
            shown_later=frozenset(self.shown_later or ()) - shown,
            suggested=None if self.suggested is None else LinkSet(frozenset(self.suggested)),
            adjudicator=self.adjudicator or "",
            undone=self.undone,
            links_asked=self.links_asked is not False,
            suggested_marks=mark_set(self.suggested_marks),
            seconds=self.seconds,
        )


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


def read_rules(record: Mapping[str, Any]) -> ProjectSettings:
    version = record.get("version")
    if record.get("format") != FORMAT or type(version) is not int or version < 1:
        raise InputError("These are not the settings of a synwmd project. Remove them, or export again.")
    if version > VERSION:
        raise InputError("It was written by a newer version of synwmd. Upgrade to import it.")
    return ProjectSettings.from_dict(record)


def has_lost_its_tokens(record: Mapping[str, Any]) -> bool:
    """Whether it is an exported row whose ``details`` were cleared."""
    return bool(record.get("time") and record.get("kind")) and not (record.get("tokens1") or record.get("offsets1"))


def read_record(
    record: Mapping[str, Any], rules: ProjectSettings, earlier: Callable[[str], ProjectPair | None]
) -> Incoming:
    """``earlier`` finds an id's pair elsewhere in the file or the project. Its tokens serve a line with none."""
    scale = rules.rating_scale
    for key in REQUIRED:
        if record.get(key) is None:
            raise InputError(f"It has no “{key}”. Give every record an id, sentence1 and sentence2.")
    gold = {}
    if is_gold_table(record):
        gold = {key: record[key] for key in (*GOLD_ONLY, "marks") if key in record}
        record = _pair_of_gold_row(record)
    pair_id = read_id(record["id"])
    text_a, text_b = record["sentence1"], record["sentence2"]
    check_pair(text_a, text_b)

    exported = read_exported(record)
    edited = exported.edited if exported else ()
    if exported and exported.time:
        record = {**record, "time": exported.time}
    if "marks" in edited and record["marks"] is None:
        record = {**record, "marks": []}
    given = validated(_PairRecord, record)

    given_a = _read_tokens(record, "1", given.tokens1, is_edited="sentence1" in edited)
    given_b = _read_tokens(record, "2", given.tokens2, is_edited="sentence2" in edited)
    known = None if given_a and given_b else earlier(pair_id)
    columns = {name: cell if cell and cell.strip() else None for name, cell in (given.columns or {}).items()}
    pair = ProjectPair(
        id=pair_id,
        a=given_a or tokenise_if_new(text_a, known.a if known else None, rules.language, side=0),
        b=given_b or tokenise_if_new(text_b, known.b if known else None, rules.language, side=1),
        disagreement=given.disagreement,
        columns=tuple((name, cell) for name, cell in columns.items() if cell is not None),
        known=read_rating(record.get("known"), scale),
    )
    lost_tokens = has_lost_its_tokens(record)
    if lost_tokens and known and is_version_of(known, pair):
        pair = replace(pair, a=known.a, b=known.b)
    corrected = None
    if (pair.a.text, pair.b.text) != (text_a, text_b):
        corrected = with_sentences(pair, text_a, text_b, rules.language)

    cells: dict[str, PairValue] = {"sentence1": text_a, "sentence2": text_b}
    cells |= {COLUMN + name: cell for name, cell in columns.items() if name not in gold}
    if pair.known is not None or "known" in edited:
        cells["known"] = scale.written(pair.known)

    limits = AnswerLimits(scale, pair.lengths)
    entries = _read_entries(record, given.kind, pair.id, limits)
    counts_tokens = any(any(entry.answer.links) or entry.answer.marks for entry in entries)
    lacking: frozenset[str] = frozenset()
    said = {}
    if entries and not _is_history_only(record):
        lacking = fields_lacking(record)
        said = _said(record, entries[-1], limits, lacking)
    return Incoming(
        pair=pair,
        has_tokens=bool(given_a or given_b),
        entries=entries,
        corrected=corrected,
        is_unverified=lost_tokens and known is None and counts_tokens,
        lacking=lacking,
        cells=cells,
        said=said,
        exported=exported,
        is_export=record.get("kind") is not None,
        gold=gold,
    )


def _pair_of_gold_row(record: Mapping[str, Any]) -> Record:
    """Its other keys are the file's own columns, whatever they are called."""
    pair = {key: record[key] for key in REQUIRED}
    if isinstance(record.get("columns"), dict):
        pair["columns"] = record["columns"]
    return pair


def _said(record: Mapping[str, Any], entry: Entry, limits: AnswerLimits, lacking: frozenset[str]) -> dict[str, Any]:
    """The answer's cells as the line gives them, before a rating cancels a skip or a sure link a possible one."""
    cells = cells_of(entry.answer) | {
        "skipped": bool(record.get("skipped")),
        "possible": read_link_list("possible", record.get("possible") or [], limits),
    }
    # In an export, null is what was there or what it was emptied to.
    is_export = record.get("kind") is not None
    return {key: cell for key, cell in cells.items() if key not in lacking or (is_export and key in record)}


def _is_history_only(record: Mapping[str, Any]) -> bool:
    return record.get("kind") == "undone" and record.get("annotator") is None


def _read_tokens(record: Mapping[str, Any], side: str, tokens: list[str] | None, is_edited: bool) -> Tokenised | None:
    """The sentence that the line's links count the tokens of; None if it gives neither tokens nor offsets."""
    text, offsets = record[f"sentence{side}"], record.get(f"offsets{side}")
    if tokens is None and offsets is None:
        return None
    if is_edited and tokens:
        # Replace All changes the tokens too, and then they do not fit their offsets.
        text = " ".join(tokens) + " "
        offsets = None
    spans = _find_tokens(text, tokens or []) if offsets is None else validated(_Offsets, offsets, f"offsets{side}")
    sentence = Tokenised(text, tuple(spans))
    if tokens and offsets and len(tokens) == len(spans):
        _, last_end = spans[-1]
        if tokens != sentence.tokens or is_word(text[last_end:]):
            # The sentence was edited after the export, and its tokens still tell what it was.
            sentence = Tokenised(_text_of(tokens, spans), tuple(spans))
    if not spans or not _are_in_order(sentence) or tokens not in (None, sentence.tokens):
        raise InputError(
            f"Its tokens or offsets do not match sentence{side}. List the tokens in order as the sentence spells "
            "them, and count offsets in code points."
        )
    return sentence


def _are_in_order(sentence: Tokenised) -> bool:
    last_end = 0
    for start, end in sentence.spans:
        if not last_end <= start < end <= len(sentence.text):
            return False
        last_end = end
    return True


def _text_of(tokens: Sequence[str], spans: Sequence[Span]) -> str:
    text = ""
    for token, (start, _) in zip(tokens, spans, strict=True):
        text = text.ljust(min(max(start, 0), MAX_CHARACTERS)) + token
    return text


def _find_tokens(text: str, tokens: Sequence[str]) -> list[Span]:
    spans, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        end = start + len(token)
        spans.append((start, end))
    return spans


def _read_entries(record: Mapping[str, Any], kind: str | None, pair_id: str, limits: AnswerLimits) -> tuple[Entry, ...]:
    """The line's history, oldest first, and then its own answer."""
    name = _author(record, kind)
    if name is None:
        return ()
    history = validated(_History, record.get("history") or [], "history")
    contents: list[Mapping[str, Any]]
    if _is_history_only(record):
        contents = [*history]
    elif kind == "undone" and record.get("author") != name:
        # Someone else has answered on this row, and the history is not theirs.
        contents = [record]
    else:
        contents = [*history, record]
    return tuple(validated(_EntryRecord, content, context=limits).entry(pair_id, name) for content in contents)


def _author(record: Mapping[str, Any], kind: str | None) -> str | None:
    """Whose entries the line holds; None if it holds only a pair."""
    if kind == "gold":
        return GOLD
    if record.get("annotator") is not None:
        return read_name(record["annotator"])
    if _has_answer(record):
        raise InputError("It has an answer but no “annotator”. Say whose answer it is.")
    if kind != "undone":
        return None
    return GOLD if record.get("author") is None else read_name(record["author"], "author")


def _has_answer(record: Mapping[str, Any]) -> bool:
    """A gold table, whose rows have no kind, has marks that are nobody's."""
    keys = ["sure", "possible", "note", "flagged", "skipped"]
    if "kind" in record:
        keys.append("marks")
    return record.get("rating") is not None or any(record.get(key) for key in keys)

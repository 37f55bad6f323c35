"""Pairs from another page into a project: the matches of two documents, or a dataset's rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from synwmd_core.annotation.exchange.creation import rank_if_needed
from synwmd_core.annotation.exchange.merging import Summary
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.retokenising import tokenise
from synwmd_core.annotation.storage.project import Project, current_entry, new_project, seen_aids, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.support.wording import counted
from synwmd_core.text.limits import check_pair

DECISION_COLUMN = "Reviewer's decision"
_CHANGED = "The meaning changes"
_SAME = "The meaning is the same"


@dataclass(frozen=True)
class SentPair:
    a: str
    b: str
    columns: Mapping[str, str] = field(default_factory=dict)
    is_same: bool | None = None
    """A reviewer's decision: True for a change that they dismissed, False for one that they confirmed."""


def sent_row(row: Pair, file: PairFile) -> SentPair:
    """With its other cells, its id among them, but not its scores: annotators are to rate blind."""
    cells = enumerate(zip(file.table.columns, row.cells, strict=True))
    return SentPair(
        row.a, row.b, {name: str(cell) for place, (name, cell) in cells if place not in (file.first, file.second)}
    )


def send_to_new(path: Path, pairs: Sequence[SentPair], language: str, reviewer: str = "") -> Summary:
    """The project asks what a reviewer decides, so that the meaning check can learn from its gold set."""
    rules = ProjectSettings(scale="binary", levels=(_CHANGED, _SAME), links=False, annotators=1, language=language)
    with new_project(path, rules) as project:
        summary = send(project, pairs, reviewer)
        if not summary.pairs:
            raise InputError(f"None of these pairs can be annotated. {' '.join(summary.notes)}")
    return summary


def send(project: Project, pairs: Sequence[SentPair], reviewer: str = "") -> Summary:
    """Sentences that the project has are not added again. In a yes/no project, decisions are the reviewer's answers."""
    summary = Summary()
    with project.reading() as tables:
        tables.refuse_if_archived()
        rules = tables.rules
    takes_decisions = rules.rating_scale.is_binary
    usable = _tokenised(pairs, rules.language, takes_decisions, summary.notes)
    decisions: dict[tuple[str, str], set[bool]] = {}
    for pair in pairs:
        if pair.is_same is not None and (pair.a, pair.b) in usable:
            decisions.setdefault((pair.a, pair.b), set()).add(pair.is_same)
    if decisions and not takes_decisions:
        summary.notes.append(
            f"The project's scale is not yes or no, so the decisions are in the column “{DECISION_COLUMN}” of the "
            "new pairs, and are no ratings."
        )
    name = read_name(reviewer, "reviewer") if decisions and takes_decisions else ""
    with project.editing() as tables:
        ids = _add_missing(tables, usable, summary)
        if name:
            for texts, decided in decisions.items():
                # The same sentences can stand twice in a document. A confirmed change then outweighs a dismissal.
                _answer(tables, ids[texts], name, is_same=all(decided), summary=summary)
    rank_if_needed(project)
    return summary


def _tokenised(
    pairs: Sequence[SentPair], language: str, takes_decisions: bool, notes: list[str]
) -> dict[tuple[str, str], ProjectPair]:
    usable: dict[tuple[str, str], ProjectPair] = {}
    reasons = []
    with progress.task("Reading pairs", len(pairs), unit=" pairs") as advance:
        for pair in pairs:
            advance(1)
            try:
                check_pair(pair.a, pair.b)
            except InputError as error:
                reasons.append(str(error))
                continue
            cells = dict(pair.columns)
            if pair.is_same is not None and not takes_decisions:
                cells[DECISION_COLUMN] = _SAME if pair.is_same else _CHANGED
            columns = tuple((name, cell) for name, cell in cells.items() if cell.strip())
            a = tokenise(pair.a, language, side=0)
            b = tokenise(pair.b, language, side=1)
            usable.setdefault((pair.a, pair.b), ProjectPair(id="", a=a, b=b, columns=columns))
    if reasons:
        notes.append(f"Left out {counted(len(reasons), 'pair')}. {reasons[0]}")
    return usable


def _add_missing(
    tables: Tables, pairs: Mapping[tuple[str, str], ProjectPair], summary: Summary
) -> dict[tuple[str, str], str]:
    """Every pair's id, by its sentences."""
    taken = tables.sentences()
    ids = {texts: pair_id for pair_id, texts in taken.items()}
    free = (str(number) for number in count(len(taken) + 1) if str(number) not in taken)
    new = {texts: replace(pair, id=next(free)) for texts, pair in pairs.items() if texts not in ids}
    tables.add_pairs(new.values())
    summary.pairs = len(new)
    if len(new) < len(pairs):
        summary.notes.append(f"The project had {counted(len(pairs) - len(new), 'pair')} already.")
    return ids | {texts: pair.id for texts, pair in new.items()}


def _answer(tables: Tables, pair_id: str, name: str, is_same: bool, summary: Summary) -> None:
    history = tables.history(pair_id, name)
    current = current_entry(history) or Entry(pair_id, name, Answer(), time="", links_asked=False)
    rating = 1.0 if is_same else 0.0
    if current.answer.rating == rating:
        summary.known += 1
        return
    answer = replace(current.answer, rating=rating, skipped=False)
    # The reviewer had the check's verdict in view, so this is no blind answer.
    shown = seen_aids(history) | {"explanation"}
    tables.append(replace(current, answer=answer, time=time_after(history), shown=shown, shown_later=frozenset()))
    summary.answers += 1

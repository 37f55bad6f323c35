"""Records into and out of a project's tables, within one transaction."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Answer, Entry, Mark, ProjectPair, Tokenised
from synwmd_core.annotation.storage.database import damaged
from synwmd_core.errors import InputError
from synwmd_core.text.links import read_links, write_links

_PAIR_COLUMNS = "id, sentence1, offsets1, sentence2, offsets2, disagreement, columns, known"
_PAIRS = f"SELECT {_PAIR_COLUMNS} FROM pairs"
_ENTRY_COLUMNS = """id, e.annotator, rating, links, note, flagged, skipped, time, shown, shown_later, suggested,
    adjudicator, undone, serial, marks, links_asked, suggested_marks, seconds"""
_ENTRIES = f"SELECT {_ENTRY_COLUMNS} FROM pairs JOIN entries e ON e.pair = number"
_LATEST = f"SELECT {_ENTRY_COLUMNS} FROM pairs JOIN latest l ON l.pair = number JOIN entries e ON serial = entry"

# Unchanged suggestions make the same links recur.
_links = lru_cache(4096)(read_links)


class Tables:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self._path = path
        connection.create_function("shuffled", 1, _shuffled)

    @cached_property
    def rules(self) -> ProjectSettings:
        with self._decoding():
            return ProjectSettings.from_dict(json.loads(self.value("SELECT rules FROM project")))

    @cached_property
    def identity(self) -> str:
        return str(self.value("SELECT identity FROM project"))

    def alias(self, pair_id: str) -> str:
        """A name for the pair that tells nothing about it."""
        return hashlib.blake2b(f"{self.identity} {pair_id}".encode(), digest_size=6).hexdigest()

    def id_named(self, name: str) -> str | None:
        """The id of the pair that has this id or alias."""
        if self.value("SELECT 1 FROM pairs WHERE id = ?", name):
            return name
        ids = self.connection.execute("SELECT id FROM pairs")
        return next((pair_id for (pair_id,) in ids if self.alias(pair_id) == name), None)

    def refuse_if_archived(self) -> None:
        if self.value("SELECT archived FROM project"):
            raise InputError("This project is archived, so nothing in it was changed. Its lead can restore it.")

    def set_rules(self, rules: ProjectSettings) -> None:
        if not rules.keeps_ratings_of(self.rules) and (self.has_entries() or self.check_questions()):
            if rules.scale == self.rules.scale:
                raise InputError(
                    "This project has answers, so its labels must stay as they are. New ones can follow them."
                )
            raise InputError(
                f"This project has answers on the scale “{self.rules.rating_scale.title}”, so it cannot take the "
                f"scale “{rules.rating_scale.title}”. Use a new project."
            )
        reordered = rules.order != self.rules.order
        self.connection.execute("UPDATE project SET rules = ?", (json.dumps(rules.to_dict()),))
        self.rules = rules
        if reordered:
            self._rank("")

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.connection.execute(query, parameters).fetchone()
        return row[0] if row else None

    def read_all(self) -> None:
        """Raises if any value is damaged."""
        for _ in chain([self.rules], self.pairs(), self._entries(_ENTRIES)):
            pass

    def stamp(self) -> tuple[object, ...]:
        """It differs whenever the pairs, the current answers or the settings do."""
        entries = self.connection.execute("SELECT max(serial), sum(undone) FROM entries").fetchone()
        last_pair = self.value("SELECT max(number) FROM pairs")
        pair_edits = self.value("SELECT pair_edits FROM project")
        return (*entries, last_pair, pair_edits, self.rules)

    def check_questions(self) -> dict[str, float]:
        """Their right ratings, by id."""
        return dict(self.connection.execute("SELECT id, known FROM pairs WHERE known IS NOT NULL ORDER BY number"))

    def has_check_questions(self) -> bool:
        return self.value("SELECT 1 FROM pairs WHERE known IS NOT NULL") is not None

    def column_names(self) -> list[str]:
        query = "SELECT DISTINCT json_extract(value, '$[0]') FROM pairs, json_each(columns)"
        return [name for (name,) in self.connection.execute(query)]

    def count_pairs(self) -> int:
        """Without the check questions."""
        return int(self.value("SELECT count(*) FROM queue"))

    def pair(self, pair_id: str) -> ProjectPair | None:
        return next(self._pairs("WHERE id = ?", pair_id), None)

    def ordinary_pair_for(self, pair_id: str) -> ProjectPair | None:
        """Some pair that is no check question, and always the same for this id while no pairs are added."""
        start = _shuffled(pair_id) % (self.value("SELECT max(pair) FROM queue") or 1)
        return next(self._pairs("WHERE number = (SELECT min(pair) FROM queue WHERE pair > ?)", start), None)

    def pairs(self) -> Iterator[ProjectPair]:
        return self._pairs("ORDER BY number")

    def add_pairs(self, pairs: Iterable[ProjectPair]) -> None:
        last = self.value("SELECT max(number) FROM pairs") or 0
        self.connection.executemany(
            f"INSERT INTO pairs ({_PAIR_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(_pair_row, pairs)
        )
        self._rank("AND number > ?", last)

    def update_pair(self, pair: ProjectPair) -> None:
        """A check question must stay one. Its entries must be moved to new tokens with ``update_links_and_marks``."""
        self.connection.execute(
            """UPDATE pairs SET sentence1 = ?2, offsets1 = ?3, sentence2 = ?4, offsets2 = ?5, disagreement = ?6,
            columns = ?7, known = ?8 WHERE id = ?1""",
            _pair_row(pair),
        )
        self.connection.execute("UPDATE project SET pair_edits = pair_edits + 1")
        self._rank("AND id = ?", pair.id)

    def set_disagreements(self, disagreements: Iterable[tuple[float, str]]) -> None:
        self.connection.executemany("UPDATE pairs SET disagreement = ? WHERE id = ?", disagreements)
        self._rank("")

    def has_unranked_pairs(self) -> bool:
        return self.value("SELECT 1 FROM pairs WHERE disagreement IS NULL") is not None

    def has_edited_pairs(self) -> bool:
        return bool(self.value("SELECT pair_edits FROM project"))

    def sentences(self) -> dict[str, tuple[str, str]]:
        """Each pair's two sentences, by its id."""
        rows = self.connection.execute("SELECT id, sentence1, sentence2 FROM pairs ORDER BY number")
        return {pair_id: (a, b) for pair_id, a, b in rows}

    def last_serial(self) -> int:
        return int(self.value("SELECT max(serial) FROM entries") or 0)

    def has_entries(self) -> bool:
        return self.value("SELECT 1 FROM entries") is not None

    def annotators(self) -> list[str]:
        query = "SELECT DISTINCT annotator FROM latest WHERE annotator != ? ORDER BY annotator"
        return [name for (name,) in self.connection.execute(query, (GOLD,))]

    def history(self, pair_id: str, annotator: str | None = None) -> list[Entry]:
        """Oldest first, undone entries included."""
        query = f"{_ENTRIES} WHERE id = ?1 AND (?2 IS NULL OR annotator = ?2) ORDER BY annotator, time, serial"
        return list(self._entries(query, pair_id, annotator))

    def current(self, pair_id: str) -> dict[str, Entry]:
        """By annotator; the adjudicated answer is under GOLD."""
        entries = self._entries(f"{_LATEST} WHERE id = ? ORDER BY l.annotator", pair_id)
        return {entry.annotator: entry for entry in entries}

    def all_current(self) -> Iterator[Entry]:
        return self._entries(f"{_LATEST} ORDER BY number, l.annotator")

    def last_entry(self, annotator: str, adjudicator: str = "") -> Entry | None:
        """The one that undo would take back."""
        query = f"""{_ENTRIES} WHERE annotator = ?1 AND NOT undone AND ?2 IN ('', adjudicator)
            ORDER BY time DESC, serial DESC LIMIT 1"""
        return next(self._entries(query, annotator, adjudicator), None)

    def append(self, entry: Entry) -> Entry:
        answer = entry.answer
        number = self.value("SELECT number FROM pairs WHERE id = ?", entry.pair)
        cursor = self.connection.execute(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                number,
                entry.annotator,
                answer.rating,
                write_links(*answer.links),
                answer.note,
                answer.flagged,
                answer.skipped,
                entry.time,
                " ".join(sorted(entry.shown)),
                " ".join(sorted(entry.shown_later)),
                None if entry.suggested is None else write_links(*entry.suggested),
                entry.adjudicator,
                entry.undone,
                _marks_text(answer.marks),
                entry.links_asked,
                _marks_text(entry.suggested_marks),
                entry.seconds,
            ),
        )
        self._refresh(number, entry.annotator)
        return replace(entry, serial=cursor.lastrowid or 0)

    def update_links_and_marks(self, entry: Entry) -> None:
        """Store its links and marks, as they were carried over to a corrected text."""
        suggested = None if entry.suggested is None else write_links(*entry.suggested)
        marks = _marks_text(entry.answer.marks), _marks_text(entry.suggested_marks)
        self.connection.execute(
            "UPDATE entries SET links = ?, suggested = ?, marks = ?, suggested_marks = ? WHERE serial = ?",
            (write_links(*entry.answer.links), suggested, *marks, entry.serial),
        )

    def update_state(self, entry: Entry) -> None:
        """Store ``undone`` and ``shown_later``."""
        self.connection.execute(
            "UPDATE entries SET undone = ?, shown_later = ? WHERE serial = ?",
            (entry.undone, " ".join(sorted(entry.shown_later)), entry.serial),
        )
        self._refresh(self.value("SELECT pair FROM entries WHERE serial = ?", entry.serial), entry.annotator)

    def _refresh(self, number: int, annotator: str) -> None:
        """Bring the derived tables into line with one person's entries for one pair."""
        execute = self.connection.execute
        execute("DELETE FROM latest WHERE annotator = ? AND pair = ?", (annotator, number))
        execute(
            """INSERT INTO latest SELECT annotator, pair, serial,
                CASE WHEN rating IS NOT NULL THEN 'rated' WHEN skipped THEN 'skipped' ELSE 'begun' END,
                (SELECT min(time) FROM entries INDEXED BY entries_by_pair
                    WHERE pair = ?1 AND annotator = ?2 AND NOT undone), 0
            FROM entries INDEXED BY entries_by_pair WHERE pair = ?1 AND annotator = ?2 AND NOT undone
            ORDER BY time DESC, serial DESC LIMIT 1""",
            (number, annotator),
        )
        ratings = self.value(
            "SELECT count(*) FROM latest WHERE pair = ? AND annotator != ? AND state = 'rated'", number, GOLD
        )
        execute("UPDATE queue SET ratings = ? WHERE pair = ?", (ratings, number))
        execute("UPDATE latest SET pair_ratings = ? WHERE pair = ?", (ratings, number))

    def waiting_pairs(self, count: int) -> list[ProjectPair]:
        """A sample of the pairs that still need a rating. It stays the same, except that rated ones are replaced."""
        waiting = "SELECT pair FROM queue JOIN pairs ON number = pair WHERE ratings < ? ORDER BY shuffled(id) LIMIT ?"
        return list(self._pairs(f"WHERE number IN ({waiting})", self.rules.annotators, count))

    def put_first(self, ids: Sequence[str]) -> None:
        self.connection.executemany(
            "UPDATE queue SET rank = ? WHERE pair = (SELECT number FROM pairs WHERE id = ?)",
            enumerate(ids, start=-len(ids)),
        )

    def _rank(self, condition: str, *parameters: object) -> None:
        """Gives the pairs that meet the SQL condition their place in the queue, by the project's order."""
        rank = {
            "file": "number",
            "shuffled": "shuffled(id)",
            "useful": "shuffled(id)",
            "informative": "coalesce(-disagreement, 1)",
        }[self.rules.order]
        self.connection.execute(
            f"""INSERT INTO queue SELECT number, {rank}, 0 FROM pairs WHERE known IS NULL {condition}
            ON CONFLICT (pair) DO UPDATE SET rank = excluded.rank""",
            parameters,
        )

    def _pairs(self, condition: str, *parameters: object) -> Iterator[ProjectPair]:
        for row in self.connection.execute(f"{_PAIRS} {condition}", parameters):
            with self._decoding():
                pair = _pair(row)
            yield pair

    def _entries(self, query: str, *parameters: object) -> Iterator[Entry]:
        with self._decoding():
            yield from map(_entry, self.connection.execute(query, parameters))

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """SQLite keeps no checksums, so damage inside a value shows only here."""
        try:
            yield
        except (ValueError, TypeError, AttributeError) as error:
            raise damaged(self._path) from error


def _shuffled(pair_id: str) -> int:
    """The same order for everyone and in every copy, so that annotators overlap from the start."""
    return int.from_bytes(hashlib.blake2b(pair_id.encode(), digest_size=6).digest())


def _pair(row: Sequence[Any]) -> ProjectPair:
    pair_id, text_a, offsets_a, text_b, offsets_b, disagreement, columns, known = row
    return ProjectPair(
        id=pair_id,
        a=_tokenised(text_a, offsets_a),
        b=_tokenised(text_b, offsets_b),
        disagreement=disagreement,
        columns=tuple(map(tuple, json.loads(columns))),
        known=known,
    )


def _pair_row(pair: ProjectPair) -> tuple[object, ...]:
    texts = pair.a.text, _offsets(pair.a), pair.b.text, _offsets(pair.b)
    return pair.id, *texts, pair.disagreement, json.dumps(pair.columns), pair.known


def _offsets(sentence: Tokenised) -> str:
    return " ".join(map(str, chain.from_iterable(sentence.spans)))


def _tokenised(text: str, offsets: str) -> Tokenised:
    numbers = list(map(int, offsets.split()))
    return Tokenised(text, tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def _marks_text(marks: frozenset[Mark] | None) -> str | None:
    return None if marks is None else json.dumps(sorted(marks))


def _marks(text: str | None) -> frozenset[Mark] | None:
    return None if text is None else frozenset(map(Mark._make, json.loads(text)))


def _entry(row: Sequence[Any]) -> Entry:
    """From the columns of ``_ENTRY_COLUMNS``."""
    pair_id, annotator, rating, links, note, flagged, skipped, time, shown, shown_later = row[:10]
    suggested, adjudicator, undone, serial, marks, links_asked, suggested_marks, seconds = row[10:]
    answer = Answer(
        rating=rating, links=_links(links), note=note, flagged=bool(flagged), skipped=bool(skipped), marks=_marks(marks)
    )
    return Entry(
        pair=pair_id,
        annotator=annotator,
        answer=answer,
        time=time,
        shown=frozenset(shown.split()),
        shown_later=frozenset(shown_later.split()),
        suggested=None if suggested is None else _links(suggested),
        adjudicator=adjudicator,
        undone=bool(undone),
        serial=serial,
        links_asked=bool(links_asked),
        suggested_marks=_marks(suggested_marks),
        seconds=seconds,
    )

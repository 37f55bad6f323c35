"""One annotator's way through a project: what comes next, what came before, and how much is left."""

import math
import threading
import time
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from synwmd_core.annotation.storage.queries import Tables

HOLD_SECONDS = 600

_AFTER_ALL_TIMES = "~"
_BEFORE_ALL_TIMES = ""
_CHECKS = "SELECT number FROM pairs WHERE known IS NOT NULL"


class Progress(NamedTuple):
    rated: int
    skipped: int
    """Skipped pairs that still need a rating."""
    waiting: int


class Upcoming(NamedTuple):
    pairs: list[str]
    bookmark: str | None
    """The first pair that still waits, from which the next search can start."""


class Holds:
    """Which pair each annotator has on screen, so that two are not sent to a pair that needs only one.

    Advice only, kept in memory: at worst a pair gets a rating more than it needs.
    """

    def __init__(self) -> None:
        self._held: dict[tuple[Path, str], tuple[str, float]] = {}
        self._lock = threading.Lock()

    def take(self, project: Path, annotator: str, pair_id: str | None) -> None:
        now = time.monotonic()
        with self._lock:
            self._held = {key: (held, until) for key, (held, until) in self._held.items() if until > now}
            self._held.pop((project, annotator), None)
            if pair_id is not None:
                self._held[project, annotator] = (pair_id, now + HOLD_SECONDS)

    def by_others(self, project: Path, annotator: str) -> Counter[str]:
        now = time.monotonic()
        with self._lock:
            return Counter(
                pair_id
                for (path, name), (pair_id, until) in self._held.items()
                if path == project and name != annotator and until > now
            )


holds = Holds()


class Queue:
    def __init__(self, tables: Tables, annotator: str) -> None:
        self._tables = tables
        self._annotator = annotator
        self._needed = tables.rules.annotators

    def upcoming(self, held: Counter[str], count: int, bookmark: str | None = None) -> Upcoming:
        """The next pairs that need a rating and that the annotator has neither rated nor skipped.

        With the last result's bookmark, the finished pairs before it are passed over only once nothing follows it.
        """
        if self._tables.rules.order == "useful":
            # This order changes whenever the check learns.
            bookmark = None
        start = self._tables.connection.execute(
            "SELECT rank, pair FROM queue JOIN pairs ON number = pair WHERE id = ?", (bookmark,)
        ).fetchone()
        rows = self._tables.connection.execute(
            """SELECT (SELECT id FROM pairs WHERE number = q.pair), ratings FROM queue q INDEXED BY queue_by_rank
            WHERE (rank, pair) >= (?, ?) AND ratings < ? AND NOT EXISTS (
                SELECT 1 FROM latest WHERE annotator = ? AND pair = q.pair AND state != 'begun')
            ORDER BY rank, pair LIMIT ?""",
            (*(start or (-math.inf, 0)), self._needed, self._annotator, count + len(held)),
        ).fetchall()
        if not rows:
            return self.upcoming(held, count) if start else Upcoming([], None)
        first, _ = rows[0]
        if checks := self._check_questions_within(1):
            return Upcoming([checks[0], first], bookmark=first)
        # Last come the pairs that will be complete once those who have them on screen have rated them.
        free = [pair_id for pair_id, ratings in rows if ratings + held[pair_id] < self._needed]
        taken = [pair_id for pair_id, _ in rows if pair_id not in free]
        return Upcoming((free + taken)[:count], bookmark=first)

    def is_waiting(self, pair_id: str) -> bool:
        """Whether the pair still needs a rating, and has none of the annotator's."""
        query = """SELECT 1 FROM queue q JOIN pairs ON number = q.pair WHERE id = ? AND ratings < ? AND NOT EXISTS (
            SELECT 1 FROM latest WHERE annotator = ? AND pair = q.pair AND state = 'rated')"""
        return self._tables.value(query, pair_id, self._needed, self._annotator) is not None

    def has_answered(self, pair_id: str) -> bool:
        return self._place(pair_id) is not None

    def _check_questions_within(self, pairs: int) -> list[str]:
        """The check questions that are due while the annotator answers this many more ordinary pairs.

        There is one in each run of ``check_every`` pairs, at a place that differs between runs and between people.
        """
        questions = self._tables.connection.execute(
            """SELECT id, EXISTS (SELECT 1 FROM latest WHERE annotator = ? AND pair = number AND state != 'begun')
            FROM pairs WHERE known IS NOT NULL ORDER BY number""",
            (self._annotator,),
        ).fetchall()
        waiting = [pair_id for pair_id, is_answered in questions if not is_answered]
        if not waiting or not pairs:
            return []
        done = len(questions) - len(waiting)
        every = self._tables.rules.check_every
        answered = self._tables.value(
            "SELECT count(*) FROM latest WHERE annotator = ? AND state != 'begun'", self._annotator
        )
        ordinary_answered = answered - done
        due = []
        for run, pair_id in enumerate(waiting, start=done):
            place_in_run = zlib.crc32(f"{self._annotator} {run}".encode()) % every
            if run * every + place_in_run < ordinary_answered + pairs:
                due.append(pair_id)
        return due

    def before(self, pair_id: str | None) -> str | None:
        """The pair answered before this one; from an unanswered pair, the last one answered."""
        return self._step(self._place(pair_id) or (_AFTER_ALL_TIMES, 0), backwards=True)

    def after(self, pair_id: str | None) -> str | None:
        place = self._place(pair_id)
        return self._step(place) if place else None

    def skipped_after(self, pair_id: str | None) -> str | None:
        condition = f"AND state = 'skipped' AND (pair_ratings < {self._needed} OR pair IN ({_CHECKS}))"
        return self._step(self._place(pair_id) or (_BEFORE_ALL_TIMES, 0), condition=condition)

    def progress(self) -> Progress:
        """Check questions count like any other pair, or the figures would give them away."""
        skipped_pairs = self._count_open_pairs("skipped")
        open_pairs = self._tables.value("SELECT count(*) FROM queue WHERE ratings < ?", self._needed)
        waiting_pairs = open_pairs - self._count_open_pairs("rated") - skipped_pairs
        return Progress(
            rated=self._count_answers("rated"),
            skipped=skipped_pairs + self._count_check_answers("skipped"),
            waiting=waiting_pairs + len(self._check_questions_within(waiting_pairs)),
        )

    def _count_open_pairs(self, state: str) -> int:
        """The annotator's answers in this state to ordinary pairs that still need a rating."""
        return self._count_answers(state, self._needed) - self._count_check_answers(state, self._needed)

    def _count_answers(self, state: str, ratings_below: float = math.inf) -> int:
        query = "SELECT count(*) FROM latest WHERE annotator = ? AND state = ? AND pair_ratings < ?"
        return int(self._tables.value(query, self._annotator, state, ratings_below))

    def _count_check_answers(self, state: str, ratings_below: float = math.inf) -> int:
        query = """SELECT count(*) FROM pairs CROSS JOIN latest ON pair = number
            WHERE known IS NOT NULL AND annotator = ? AND state = ? AND pair_ratings < ?"""
        return int(self._tables.value(query, self._annotator, state, ratings_below))

    def _place(self, pair_id: str | None) -> tuple[str, int] | None:
        """When the annotator first answered the pair, and its number: the order of Back and Forward."""
        place: tuple[str, int] | None = self._tables.connection.execute(
            "SELECT started, pair FROM latest JOIN pairs ON number = pair WHERE annotator = ? AND id = ?",
            (self._annotator, pair_id),
        ).fetchone()
        return place

    def _step(self, place: tuple[str, int], backwards: bool = False, condition: str = "") -> str | None:
        sign, direction = ("<", "DESC") if backwards else (">", "ASC")
        found: str | None = self._tables.value(
            f"""SELECT (SELECT id FROM pairs WHERE number = pair) FROM latest
            WHERE annotator = ? AND (started, pair) {sign} (?, ?) {condition}
            ORDER BY started {direction}, pair {direction} LIMIT 1""",
            self._annotator,
            *place,
        )
        return found

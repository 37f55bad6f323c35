"""The systems that ``synwmd evaluate`` is asked for, and their scores on the file's pairs."""

import argparse
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import nan

import numpy as np

from synwmd_core.cli import file_options
from synwmd_core.datasets.batch.pairs import Wanted
from synwmd_core.datasets.batch.rows import RowNotes, scoring_rows
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.evaluation.rated_pairs import with_gold
from synwmd_core.datasets.evaluation.systems import System
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.documents.answers.records import BACKED_FROM
from synwmd_core.errors import InputError
from synwmd_core.models import cross_encoders
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.settings import Settings
from synwmd_core.tables.cells import LeftOut, excerpt


def systems_asked(arguments: argparse.Namespace, settings: Settings, file: PairFile) -> list[Settings | int]:
    """In the order of the flags: the settings of each method on each of its models, and each column's index."""
    flags = [(flag, value) for flag, value in arguments.in_order if flag != "embedding"]
    names_a_model = bool(arguments.embedding or arguments.settings or arguments.meaning or arguments.documents)
    if not arguments.method and (names_a_model or not arguments.scores):
        flags.insert(0, ("method", settings.method))
    embeddings = arguments.embedding or [settings.embedding]
    methods = [value for flag, value in flags if flag == "method"]
    # Beside the method cross-encoder, each method takes the models that it can run.
    is_mixed = any(method_entry(method).is_cross_encoder for method in methods)
    asked: list[Settings | int] = []
    for flag, value in flags:
        if flag == "scores":
            asked.append(file.table.column(value))
            continue
        own = _runnable(value, embeddings, settings) if is_mixed else embeddings
        asked += [settings.updated({"method": value, "embedding": describe(name).name}) for name in own]
    asked = list(dict.fromkeys(asked))
    if file.gold in asked:
        raise InputError("--scores names the gold column. Name a column with a model's scores, or another --gold.")
    if sum(isinstance(system, Settings) for system in asked) > 1 and (arguments.meaning or arguments.documents):
        raise InputError("The check gives one answer under every method. Name only one, or leave the check out.")
    return asked


def _runnable(method: str, embeddings: Sequence[str], settings: Settings) -> Sequence[str]:
    needs_cross_encoder = method_entry(method).is_cross_encoder
    own = [name for name in embeddings if cross_encoders.is_cross_encoder(name) == needs_cross_encoder]
    if needs_cross_encoder:
        # Before any other system is run, since this says what is wrong with the model.
        cross_encoders.load((own or embeddings)[0])
    return own or [settings.default_embedding]


@dataclass
class Scoring:
    """Gives each system's scores for the pairs that have a gold value. A pair that it cannot score gets NaN."""

    file: PairFile
    wanted: Wanted
    runner: Runner
    failures: dict[int, str] = field(default_factory=dict)
    """Why a pair has no score, by its place among these pairs."""
    chosen_texts: dict[int, tuple[str, str]] = field(default_factory=dict)
    """Where a cell lists several texts: those that counted for the first system."""
    relations: Counter[str | None] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def pairs(self) -> Iterator[Pair]:
        return (pair for pair, _ in with_gold(self.file, LeftOut()))

    def of_column(self, column: int, threshold: float | None) -> System:
        title = self.file.table.columns[column]
        scores = array("d")
        for place, pair in enumerate(self.pairs()):
            cell = pair.cells[column]
            value = gold_value(cell)
            if value is None:
                found = f"{excerpt(cell)}, which is no number" if cell.strip() else "nothing"
                self.failures.setdefault(place, f"Its column {excerpt(title)} holds {found}. Give a score there.")
            scores.append(nan if value is None else value)
        return System(title, np.array(scores), threshold=threshold)

    def of_method(self, settings: Settings) -> System:
        name, wanted = self.file.table.name, self.wanted
        scores, notes = array("d"), RowNotes()
        with scoring_rows(settings, self.pairs, self.runner, source=name, wanted=wanted) as (scorer, scored):
            file_options.warn(notice.message for notice in scorer.setting_notices())
            for place, (pair, score) in enumerate(scored):
                scores.append(nan if score.verdict is None else score.verdict)
                if score.verdict is None:
                    self.failures.setdefault(place, score.error or "")
                    continue
                notes.add(pair, score)
                self.relations[score.relation] += 1
                if pair.choices:
                    self.chosen_texts.setdefault(place, (pair.a, pair.b))
        self.notes += [note for note in notes.notes(name, "left out") if note not in self.notes]
        threshold = settings.threshold
        if wanted.meaning and threshold is None:
            threshold = BACKED_FROM if wanted.documents else scorer.judge(wanted.meaning).same_from
        return System(self._title(settings), np.array(scores), scorer.settings, threshold)

    def _title(self, settings: Settings) -> str:
        if self.wanted.one_way:
            return "Grounded"
        if self.wanted.documents:
            return "Support"
        if self.wanted.meaning:
            return "The meaning check"
        return f"{settings.method} with {settings.embedding}"

    def scored_by_all(self, left_out: LeftOut) -> Iterator[Pair]:
        """The pairs on which the systems can be compared. The others join ``left_out``."""
        for place, pair in enumerate(self.pairs()):
            if place in self.failures:
                left_out.add(pair.line, self.failures[place])
            else:
                a, b = self.chosen_texts.get(place, (pair.a, pair.b))
                yield pair._replace(a=a, b=b)

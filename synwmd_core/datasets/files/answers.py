"""Files of answers, as evaluation tools write them: in each row a question, its source passages and an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from synwmd_core.datasets.files.answer_columns import ANSWER, QUESTION, SOURCE
from synwmd_core.datasets.files.columns import choose, require, unclear
from synwmd_core.datasets.files.pairs import Pair, PairFile, pairs_of
from synwmd_core.documents.answers.check import answered
from synwmd_core.documents.support.sources import GAP
from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Row, Typed, cell_problem, excerpt, texts_in
from synwmd_core.tables.reading import Table

_TEXT_KEYS = ("text", "content", "page_content", "pageContent")


def _passages(cell: str) -> tuple[str, ...] | None:
    """The texts in a source's cell, or None. An empty passage keeps its place, since evidence names passages by it."""
    items = Typed(cell).value if cell.startswith("[") else None
    if isinstance(items, list):
        texts = [_text_of(item) for item in items]
        if all(isinstance(text, str) for text in texts):
            return tuple(map(str, texts))
    return texts_in(cell)


def _text_of(passage: object) -> object:
    """A passage may be an object with its text under a known key."""
    if not isinstance(passage, dict):
        return passage
    return next((passage[key] for key in _TEXT_KEYS if key in passage), None)


@dataclass(frozen=True)
class AnswerFile(PairFile):
    """A list in the source's cell is its passages, and no choice of texts."""

    question: int | None = None

    @property
    def columns_taken(self) -> str:
        """Never empty, since a gate on the wrong column looks like one that works."""
        names = [excerpt(name) for name in self.table.columns]
        question = "no question" if self.question is None else f"the question in {names[self.question]}"
        taken = f"Checking the answer in {names[self.second]} against the source in {names[self.first]}"
        return f"{taken}, with {question}.{self._other_texts(self.first, self.second, self.question)}"

    def __iter__(self) -> Iterator[Pair]:
        return (self._pair_of(row) for row in self.table.rows())

    def _pair_of(self, row: Row) -> Pair:
        passages = _passages(row.cells[self.first])
        answer_cell = row.cells[self.second]
        question = None if self.question is None else str(row.cells[self.question])
        error = row.problem or cell_problem(row.line, answer_cell)
        if not error and passages is None:
            error = f"Row {row.line} has no text for a source. Give a text, or a list of passages."
        to_check = None
        if not error:
            answer_texts = texts_in(answer_cell) or [str(answer_cell)]
            try:
                to_check = answered(passages, answer_texts[0], question)
            except InputError as refusal:
                error = str(refusal)
        return Pair(
            line=row.line,
            a=GAP.join(passages or ()),
            b=str(answer_cell),
            gold=self._gold_of(row),
            id=self._id_of(row),
            cells=row.cells,
            error=error,
            answered=to_check,
        )


def answers_of(
    table: Table,
    columns: Sequence[str] | None,
    question: str | None,
    gold: str | None = None,
    others: Sequence[str] = (),
) -> AnswerFile:
    """Choose the table's columns, unless the user named them. ``columns`` are the source's and the answer's."""
    columns = columns or _source_and_answer(table)
    named = [table.column(name) for name in columns]
    choice = choose(table, QUESTION, named=[question] if question else None, taken=named)
    if choice.candidates and not choice.columns:
        raise unclear(table, QUESTION, choice)
    asked = choice.column
    file = pairs_of(table, columns, gold, keeps_nested=asked in table.nested, others=others)
    fields: dict[str, Any] = vars(file) | {"holds_documents": True, "question": asked}
    return AnswerFile(**fields)


def _source_and_answer(table: Table) -> list[str]:
    """The names of their columns; or none, if they are to be chosen as the two sentences of any pair are."""
    roles = (SOURCE, ANSWER)
    source, answer = (choose(table, role) for role in roles)
    for role, choice in zip(roles, (source, answer), strict=True):
        if len(choice.candidates) > 1:
            raise unclear(table, role, choice)
    # Beside a question, the rules for a pair could take that for one of the two.
    if not (source.columns and answer.columns) and not choose(table, QUESTION).candidates:
        return []
    return [table.columns[require(table, role).columns[0]] for role in roles]

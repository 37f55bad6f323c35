"""The records that evaluation tools write: a question, its contexts and an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from synwmd_core.datasets.files import pair_columns
from synwmd_core.datasets.files.pairs import Pair, PairFile, pairs_of
from synwmd_core.documents.answers.check import answered
from synwmd_core.documents.support.sources import GAP
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import Typed, cell_problem, texts_in
from synwmd_core.tables.reading import Table, UnclearColumns

# The likeliest first. They are those of Ragas, DeepEval, LangChain and our own files.
_SOURCES = (
    "retrievedcontexts",
    "retrievalcontext",
    "contexts",
    "context",
    "passages",
    "source",
    "sources",
    "documents",
    "document",
    "article",
)
_ANSWERS = ("response", "actualoutput", "answer", "generatedanswer", "output", "prediction", "summary", "claim")
_QUESTIONS = ("question", "userinput", "query", "input")
_TEXT_KEYS = ("text", "content", "page_content")


def _named(table: Table, names: Sequence[str], taken: Sequence[int | None] = ()) -> int | None:
    own = [column_names.squeezed(column_names.innermost(name)) for name in table.columns]
    return next((i for name in names for i, column in enumerate(own) if column == name and i not in taken), None)


def _passages(cell: str) -> tuple[str, ...] | None:
    """An empty passage keeps its place, since evidence names passages by it."""
    items = Typed(cell).value if cell.startswith("[") else None
    if not isinstance(items, list):
        return texts_in(cell)
    texts = [next((x[key] for key in _TEXT_KEYS if key in x), None) if isinstance(x, dict) else x for x in items]
    return tuple(map(str, texts)) if all(isinstance(text, str) for text in texts) else texts_in(cell)


@dataclass(frozen=True)
class AnswerFile(PairFile):
    """A list in the source's cell is its passages, and no choice of texts."""

    question: int | None = None

    def __iter__(self) -> Iterator[Pair]:
        for row in self.table.rows():
            passages, answer = _passages(row.cells[self.first]), str(row.cells[self.second])
            question = None if self.question is None else str(row.cells[self.question])
            given, error = None, row.problem or cell_problem(row.line, row.cells[self.second])
            if passages is None:
                error = error or f"Row {row.line} has no text for a source. Give a text, or a list of passages."
            try:
                given = (
                    None if error else answered(passages, (texts_in(row.cells[self.second]) or [answer])[0], question)
                )
            except InputError as refusal:
                error = str(refusal)
            gold = None if self.gold is None else pair_columns.gold_value(row.cells[self.gold])
            identifier = "" if self.id is None else str(row.cells[self.id].strip())
            yield Pair(row.line, GAP.join(passages or ()), answer, gold, identifier, row.cells, error, answered=given)


def answers_of(
    table: Table, columns: Sequence[str] | None, question: str | None, gold: str | None = None
) -> AnswerFile:
    """``columns`` are the source's and the answer's."""
    source, answer = _named(table, _SOURCES), _named(table, _ANSWERS)
    if not columns and source is not None and answer is not None:
        columns = [table.columns[source], table.columns[answer]]
    elif not columns and _named(table, _QUESTIONS) is not None:
        remedy = f"Name them with --columns SOURCE ANSWER. The columns are: {table.listing()}."
        raise UnclearColumns(
            f"It is not clear which columns of {table.name} hold the source and the answer.", remedy, table
        )
    asked = table.column(question) if question else _named(table, _QUESTIONS, list(map(table.column, columns or ())))
    file = pairs_of(table, columns, gold, keeps_nested=asked in table.nested)
    return AnswerFile(**{**vars(file), "holds_documents": True, "question": asked})

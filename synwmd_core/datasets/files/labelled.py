"""Sentences with a class each, for classification."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from synwmd_core.datasets.files.sentences import open_sentence_table, sentence_error
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import LeftOut, Row, excerpt, number
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import Table, UnclearColumns, lines_table
from synwmd_core.tables.sources import Origin, folder_of, source_of

_LEADING_LABEL = re.compile(r"\s*(?:__label__(\S+)|([-+]?[0-9]{1,3}))(?:\s+(.*))?", re.DOTALL)
_NOT_DATA = re.compile(r"\.|readme|licen[cs]e", re.IGNORECASE)


class Labelled(NamedTuple):
    text: str
    label: str
    line: int


@dataclass(frozen=True)
class LabelledFile:
    name: str
    examples: list[Labelled]
    """Each passed ``check_sentence``."""
    notes: tuple[str, ...]
    """What was guessed, and which rows were left out. Show these to the user."""


def read_labelled(
    origin: Origin,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> LabelledFile:
    """A table with a text and a label column (``columns``, in that order), lines of ``LABEL sentence``, or a
    folder with one such file or with one file for each class.
    """
    if folder := folder_of(origin):
        files = sorted(path for path in folder.iterdir() if path.is_file() and not _NOT_DATA.match(path.name))
        if len(files) == 1:
            return read_labelled(files[0], columns, header, sheet, encoding)
        return _from_class_files(folder, files, encoding)
    table = open_sentence_table(origin, header, sheet, columns or (), encoding)
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add sentences with their labels.")
    if len(table.columns) == 1 and not columns:
        rows = _split_lines(table)
    else:
        text, label = map(table.column, columns) if columns else _choose_columns(table)
        rows = ((row, row.cells[text], row.cells[label]) for row in table.rows())
    examples, notes = _checked(table, rows)
    return _whole(table.name, examples, notes)


def _whole(name: str, examples: list[Labelled], notes: list[str]) -> LabelledFile:
    if not examples:
        raise InputError(f"{name} has no sentence with a label. Give each row a sentence and its class.")
    first: dict[str, str] = {}
    spellings = {label: first.setdefault(_meaning(label), label) for label in dict.fromkeys(e.label for e in examples)}
    merged = [f"{excerpt(label)} as {excerpt(same)}" for label, same in spellings.items() if label != same]
    if merged:
        notes = [*notes, f"Labels that differ only in spelling were read as one: {', '.join(merged[:5])}."]
    return LabelledFile(name, [example._replace(label=spellings[example.label]) for example in examples], tuple(notes))


def _meaning(label: str) -> str:
    """The same for "Yes" and "yes.", and for "1" and "1.0"; but not for the topic codes "1.1" and "1.10"."""
    plain = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
    return plain.removesuffix(".0") if number(plain) is not None else plain


def _checked(table: Table, rows: Iterator[tuple[Row, str, str]]) -> tuple[list[Labelled], list[str]]:
    examples, left_out = [], LeftOut()
    for row, text, label in rows:
        if error := sentence_error(row, text) or ("" if label.strip() else "It has no label. Add one."):
            left_out.add(row.line, error)
        else:
            examples.append(Labelled(text.strip(), label.strip(), row.line))
    return examples, [*table.notes, *left_out.notes(table.name)]


def _from_class_files(folder: Path, files: list[Path], encoding: str | None) -> LabelledFile:
    by_ending = len({path.stem for path in files}) == 1
    examples, notes = [], []
    for path in files:
        label = path.suffix[1:] if by_ending else path.stem
        table = lines_table(Text(source_of(path, encoding)))
        if path.suffix.lower() in (".xlsx", ".json", ".jsonl") or all("\t" in row.cells[0] for row in table.sample):
            raise InputError(
                f"{folder} holds several files, and {path.name} is a table, not the sentences of one class. "
                "Name the file to use."
            )
        found, more_notes = _checked(table, ((row, row.cells[0], label) for row in table.rows()))
        examples += found
        notes += more_notes
    return _whole(folder.name or str(folder), examples, notes)


def _split_lines(table: Table) -> Iterator[tuple[Row, str, str]]:
    if sum(bool(_LEADING_LABEL.fullmatch(row.cells[0])) for row in table.sample) < 0.8 * len(table.sample):
        raise InputError(
            f"{table.name} has sentences but no labels. Add a label column, start each line with its class's "
            "number, or give a folder with one file for each class."
        )
    for row in table.rows():
        match = _LEADING_LABEL.fullmatch(row.cells[0])
        yield (row, match[3] or "", match[1] or match[2]) if match else (row, row.cells[0], "")


def _choose_columns(table: Table) -> tuple[int, int]:
    every = range(len(table.columns))
    words = [set(column_names.words_of(name)) for name in table.columns]
    free = [column for column in every if not words[column] & column_names.ID_WORDS and table.values(column)]
    texts = [
        column
        for column in free
        if words[column] & column_names.TEXT_WORDS and not words[column] & column_names.LABEL_WORDS
    ]
    labels = [column for column in free if words[column] == {"label"}]
    labels = labels or [column for column in free if words[column] & column_names.LABEL_WORDS]
    if len(texts) != 1:
        texts = [column for column in table.text_columns() if column not in labels]
        if len(texts) > 1:
            texts = [column for column in texts if not _repeats(table, column)]
    if not labels:
        labels = [column for column in free if column not in texts]
        if len(labels) > 1:
            labels = [column for column in labels if _repeats(table, column)]
    if len(texts) == 1 and len(labels) == 1:
        return texts[0], labels[0]
    raise UnclearColumns(
        f"It is not clear which columns of {table.name} hold the sentence and its label.",
        f"Name them with --columns TEXT LABEL. The columns are: {table.listing()}.",
        table,
    )


def _repeats(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(set(values)) <= len(values) / 2

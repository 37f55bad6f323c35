"""Sentences with a class each, for classification."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from synwmd_core.datasets.files.columns import Basis, IfSeveral, Role, Rule, name_has, require, usual_wording
from synwmd_core.datasets.files.sentences import open_sentence_table, sentence_error
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import LeftOut, Row, excerpt, number
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import Table, lines_table
from synwmd_core.tables.sources import Origin, folder_of, source_of

_LEADING_LABEL = re.compile(r"\s*(?:__label__(?P<name>\S+)|(?P<number>[-+]?[0-9]{1,3}))(?:\s+(?P<text>.*))?", re.DOTALL)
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
            return read_labelled(files[0], columns, header=header, sheet=sheet, encoding=encoding)
        return _from_class_files(folder, files, encoding)
    table = open_sentence_table(origin, header=header, sheet=sheet, wanted=columns or (), encoding=encoding)
    if not table.count:
        raise InputError(f"{table.name} has a header but no rows. Add sentences with their labels.")
    if len(table.columns) == 1 and not columns:
        rows = _split_lines(table)
    else:
        named = columns or ()
        [text] = require(table, _TEXT, named=named[:1]).columns
        [label] = require(table, _LABEL, named=named[1:], taken=[text]).columns
        rows = ((row, row.cells[text], row.cells[label]) for row in table.rows())
    examples, notes = _checked(table, rows)
    return _labelled_file(table.name, examples, notes)


def _labelled_file(name: str, examples: list[Labelled], notes: list[str]) -> LabelledFile:
    """Labels that differ only in spelling all get the first of those spellings."""
    if not examples:
        raise InputError(f"{name} has no sentence with a label. Give each row a sentence and its class.")
    first_by_meaning: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for label in dict.fromkeys(example.label for example in examples):
        spellings[label] = first_by_meaning.setdefault(_meaning(label), label)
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
        if error := sentence_error(row, text):
            left_out.add(row.line, error)
        elif not label.strip():
            left_out.add(row.line, "It has no label. Add one.")
        else:
            examples.append(Labelled(text.strip(), label.strip(), row.line))
    return examples, [*table.notes, *left_out.notes(table.name)]


def _from_class_files(folder: Path, files: list[Path], encoding: str | None) -> LabelledFile:
    """One file for each class, named by its stem (pos.txt) or, where all share one stem, by its ending (films.pos)."""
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
    return _labelled_file(folder.name or str(folder), examples, notes)


def _split_lines(table: Table) -> Iterator[tuple[Row, str, str]]:
    """Each line of the form ``LABEL sentence`` as its row, its sentence and its label."""
    with_label = [row for row in table.sample if _LEADING_LABEL.fullmatch(row.cells[0])]
    if len(with_label) < 0.8 * len(table.sample):
        raise InputError(
            f"{table.name} has sentences but no labels. Add a label column, start each line with its class's "
            "number, or give a folder with one file for each class."
        )
    for row in table.rows():
        if match := _LEADING_LABEL.fullmatch(row.cells[0]):
            yield row, match["text"] or "", match["name"] or match["number"]
        else:
            yield row, row.cells[0], ""


def _named_like_text(table: Table, free: list[int]) -> list[int]:
    return [
        column
        for column in _filled_and_no_id(table, free)
        if name_has(table, column, column_names.TEXT_WORDS) and not name_has(table, column, column_names.LABEL_WORDS)
    ]


def _filled_like_text(table: Table, free: list[int]) -> list[int]:
    labels = _named_like_label(table, free)
    texts = [column for column in table.text_columns() if column not in labels]
    if len(texts) > 1:
        return [column for column in texts if not _repeats(table, column)]
    return texts


def _named_like_label(table: Table, free: list[int]) -> list[int]:
    """A column that is called just "label" comes before one such as "topic"."""
    usable = _filled_and_no_id(table, free)
    plain = [column for column in usable if set(column_names.words_of(table.columns[column])) == {"label"}]
    return plain or [column for column in usable if name_has(table, column, column_names.LABEL_WORDS)]


def _filled_like_label(table: Table, free: list[int]) -> list[int]:
    usable = _filled_and_no_id(table, free)
    if len(usable) > 1:
        return [column for column in usable if _repeats(table, column)]
    return usable


def _filled_and_no_id(table: Table, free: list[int]) -> list[int]:
    return [column for column in free if table.values(column) and not name_has(table, column, column_names.ID_WORDS)]


def _repeats(table: Table, column: int) -> bool:
    """Whether its values recur, as classes do and sentences do not."""
    values = table.values(column)
    return len(set(values)) <= len(values) / 2


_IF_UNCLEAR = usual_wording("the sentence and its label", "--columns TEXT LABEL")
_TEXT = Role(
    rules=(Rule(Basis.KNOWN_NAME, _named_like_text, IfSeveral.TRY_NEXT_RULE), Rule(Basis.CONTENT, _filled_like_text)),
    if_unclear=_IF_UNCLEAR,
)
_LABEL = Role(
    rules=(Rule(Basis.KNOWN_NAME, _named_like_label), Rule(Basis.CONTENT, _filled_like_label)),
    if_unclear=_IF_UNCLEAR,
)

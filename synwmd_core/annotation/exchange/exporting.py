"""A project, one person's part of it, or its gold set, in each exchange format."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from synwmd_core.annotation.exchange import table_rows
from synwmd_core.annotation.exchange.json_records import Record, is_project_record, pair_record, project_record
from synwmd_core.annotation.exchange.label_studio.writing import labelling_config, tasks_of
from synwmd_core.annotation.review.gold import gold_columns, gold_rows, gold_set
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.tables.writing import Records, table_bytes, text_lines
from synwmd_core.text.links import write_links

# Some readers split lines at these characters too.
_LINE_BREAKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def export(project: Project, form: str, annotator: str | None = None, gold: bool = False) -> Iterator[bytes]:
    """The file, in pieces. Line n in the Pharaoh format belongs to row n of the same export as a table."""
    with project.snapshot() as tables:
        if form == "label-studio-config":
            yield labelling_config(tables.rules).encode()
            return
        if gold:
            yield from _gold(tables, form)
            return
        if annotator is not None and annotator not in tables.annotators():
            raise InputError(
                f"The project has no answers by {annotator[:60]!r}. Its annotators are: "
                f"{', '.join(tables.annotators()) or 'none yet'}."
            )
        records = _records(tables, annotator)
        if form == "jsonl":
            for record in records:
                yield f"{json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)}\n".encode()
        elif form == "label-studio":
            yield from _label_studio(tables, annotator)
        elif form == "pharaoh":
            yield from _pharaoh(records)
        else:
            yield from _spreadsheet(tables, records, form)


def _label_studio(tables: Tables, annotator: str | None) -> Iterator[bytes]:
    yield b"["
    separator = ""
    for task in tasks_of(tables, annotator):
        yield f"{separator}\n{json.dumps(task, ensure_ascii=False)}".encode()
        separator = ","
    yield b"\n]\n"


def _pharaoh(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        if not is_project_record(record):
            sure = map(tuple, record.get("sure", ()))
            possible = map(tuple, record.get("possible", ()))
            yield f"{write_links(sure, possible)}\n".encode()


def _spreadsheet(tables: Tables, records: Iterable[Record], form: str) -> Iterable[bytes]:
    extras = []
    if tables.rules.marks:
        extras.append(table_rows.MARKS)
    if tables.has_check_questions():
        extras.append(table_rows.KNOWN)
    others = tables.column_names()
    columns = [*table_rows.COLUMNS, *extras, *map(table_rows.exported_name, others)]
    expected_rows = tables.count_pairs() * tables.rules.annotators
    return _table(columns, table_rows.to_rows(records, extras, others, expected_rows), form)


def _records(tables: Tables, annotator: str | None) -> Iterator[Record]:
    scale = tables.rules.rating_scale
    yield project_record(tables.rules)
    for pair in tables.pairs():
        history = tables.history(pair.id, annotator)
        if not history:
            yield pair_record(pair, scale)
        for _, entries in groupby(history, lambda entry: entry.annotator):
            yield pair_record(pair, scale, list(entries))


def _gold(tables: Tables, form: str) -> Iterable[bytes]:
    answers = gold_set(tables)
    if not answers:
        raise InputError(
            "The project has no gold answers yet. A pair gets one when it has all its ratings and they agree, "
            "or when it is adjudicated on the Review page."
        )
    if form == "pharaoh":
        return (f"{write_links(*answer.links)}\n".encode() for answer in answers)
    if form == "label-studio":
        raise InputError("In Label Studio's format the gold answers are a part of the whole export. Leave out --gold.")
    others = tables.column_names()
    columns = [*gold_columns(tables.rules), *map(table_rows.exported_name, others)]
    return _table(columns, gold_rows(answers, tables.rules, others), form)


def _table(columns: Sequence[str], rows: Records, form: str) -> Iterable[bytes]:
    if form == "xlsx":
        return [table_bytes(columns, rows, "xlsx")]
    return (line.encode() for line in text_lines(columns, rows, "jsonl" if form == "jsonl" else "csv"))

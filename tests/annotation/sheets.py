"""A project's export as rows to edit, and those rows as a file again."""

import io

import openpyxl

from synwmd_core.tables.writing import table_bytes
from tests.annotation.helpers import exported, take_in


def rows_of(project, **options):
    header, *rows = openpyxl.load_workbook(io.BytesIO(exported(project, "xlsx", **options))).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def saved(rows, form="xlsx"):
    return table_bytes(list(rows[0]), [list(row.values()) for row in rows], form)


def take_rows(project, rows, form="xlsx"):
    return take_in(project, saved(rows, form), f"edited.{form}")


def refused(summary):
    return [(cell.place, cell.key) for cell in summary.cells.refused]


def kept(summary):
    return [(cell.place, cell.key) for cell in summary.cells.kept]

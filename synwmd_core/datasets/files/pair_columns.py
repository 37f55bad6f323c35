"""Decides which columns hold the two sentences, the gold value and the id."""

from collections.abc import Sequence

from synwmd_core.tables import column_names
from synwmd_core.tables.cells import number
from synwmd_core.tables.reading import Table, UnclearColumns

ADDED_COLUMNS = ("similarity", "distance", "rating", "error")
"""What ``score`` adds to each row."""
_OPTIONAL_COLUMNS = ("relation", "same_meaning", "support", "coverage", "grounded", "predicted")

_YES = frozenset({"yes", "y", "true", "paraphrase", "duplicate", "same", "similar", "match"})
_NO = frozenset({"no", "n", "false", "different", "dissimilar", "nomatch"})
_NEGATED = frozenset(prefix + word for prefix in ("not", "non", "no") for word in _YES if len(word) > 4)
# As spreadsheets and people write them in other languages.
_YES |= {"ja", "oui", "si", "sí", "sì", "sim", "tak", "да", "是", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO |= {"nein", "nee", "nej", "non", "não", "nie", "нет", "否", "falsch", "faux", "falso", "onwaar"}


def gold_value(cell: str) -> float | None:
    """A number, or 1 and 0 for words such as yes and no."""
    value = number(cell)
    if value is not None or column_names.words_of(cell) == ("n", "a"):
        return value
    word = column_names.squeezed(cell)
    return 1.0 if word in _YES else 0.0 if word in _NO or word in _NEGATED else None


def is_sts_benchmark(table: Table) -> bool:
    """Genre, file, year, index, rating and two sentences, with two more cells in some rows."""
    return (
        not table.has_header
        and len(table.columns) >= 7
        and table.is_numeric(3)
        and table.is_numeric(4)
        and table.text_columns()[:2] == [5, 6]
    )


def sentence_columns(table: Table) -> tuple[int, int]:
    if is_sts_benchmark(table):
        return 5, 6
    texts = table.text_columns()
    remedy = f"Name the two with --columns A B. The columns are: {table.listing()}."
    if table.has_header:
        paired = column_names.paired_columns(table.columns)
        plain = [pair for pair in paired if column_names.squeezed(table.columns[pair[0]]) == "sentence1"]
        named = [pair for pair in paired if column_names.is_half_of_a_pair(table.columns[pair[0]])]
        worded = [pair for pair in paired if set(pair) <= set(texts)]
        for candidates in (plain, worded if len(worded) == 1 else named):
            if len(candidates) == 1 and not _is_named_twice(table, candidates[0]):
                return candidates[0]
        halves = [name for name in table.columns if column_names.is_half_of_a_pair(name)]
        if len(halves) == 1:
            raise UnclearColumns(f"{table.name} has the column “{halves[0]}” but not its partner.", remedy, table)
    if len(texts) < 2:
        texts = [
            column
            for column, name in enumerate(table.columns)
            if 2 * len(table.values(column)) >= len(table.sample)
            and not table.is_numeric(column)
            and not set(column_names.words_of(name)) & (column_names.ID_WORDS | {"label", "class", "category"})
        ]
        if len(texts) > 2:
            texts = [column for column in texts if not _holds_gold(table, column)]
    if len(texts) == 2:
        return texts[0], texts[1]
    if len(table.columns) == 1:
        raise UnclearColumns(
            f"{table.name} is a list of sentences, with only one column.",
            "Put two sentences on each row, separated by a tab. If a comma and a space separate them, add "
            "--columns 1 2.",
            table,
        )
    found = "fewer than two columns of sentences" if len(texts) < 2 else f"{len(texts)} columns of text"
    raise UnclearColumns(f"{table.name} has {found}, so it is not clear which two to compare.", remedy, table)


def _is_named_twice(table: Table, pair: tuple[int, int]) -> bool:
    """Whether the header used one of the two names twice."""
    return any(
        name == f"{table.columns[column]}_{place}"
        for column in pair
        for place, name in enumerate(table.columns, start=1)
    )


def gold_candidates(table: Table, sentences: Sequence[int]) -> list[int]:
    """The columns that could be the gold value; it is clear if there is exactly one."""
    if is_sts_benchmark(table):
        return [4]
    is_our_export = set(ADDED_COLUMNS) <= set(table.columns)
    free = {
        column: column_names.words_of(name)
        for column, name in enumerate(table.columns)
        if column not in sentences
        and not (is_our_export and (name in (*ADDED_COLUMNS, *_OPTIONAL_COLUMNS) or name.startswith("similarity_")))
    }
    plain = [column for column, words in free.items() if words == ("score",)]
    usable = [column for column in free if _holds_gold(table, column)]
    named = [column for column in usable if set(free[column]) & column_names.GOLD_WORDS]
    unnamed = [
        column for column in usable if not set(free[column]) & column_names.ID_WORDS and not _counts_rows(table, column)
    ]
    if len(unnamed) > 1 and unnamed[0] == 0 and _are_distinct_integers(table.values(0)):
        del unnamed[0]
    return plain or named or unnamed


def _holds_gold(table: Table, column: int) -> bool:
    values = [gold_value(cell) for cell in table.values(column)]
    return 2 * sum(value is not None and abs(value) <= 100 for value in values) > len(values)


def _are_distinct_integers(values: Sequence[str]) -> bool:
    return all(value.isdecimal() and len(value) < 20 for value in values) and len(set(values)) == len(values)


def _counts_rows(table: Table, column: int) -> bool:
    values = table.values(column)
    if not _are_distinct_integers(values):
        return False
    numbers = [int(value) for value in values]
    return numbers == sorted(numbers) and (column == 0 or len(numbers) > 6)


def id_column(table: Table, taken: Sequence[int | None]) -> int | None:
    for column, name in enumerate(table.columns):
        if column not in taken and column_names.squeezed(name) in {*column_names.ID_WORDS, "pairid"}:
            return column
    return None

"""The roles in a file of pairs: ``SENTENCE_PAIR``, ``GOLD`` and ``ID``. Also, how a cell is read as a gold value."""

from collections.abc import Sequence

from synwmd_core.datasets.files.columns import Basis, Choice, IfSeveral, Role, Rule, Wording, name_has
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import number
from synwmd_core.tables.reading import Table

ADDED_COLUMNS = ("similarity", "distance", "rating", "error")
"""What ``score`` adds to each row."""
_OPTIONAL_COLUMNS = ("relation", "same_meaning", "support", "coverage", "grounded", "refused", "predicted")

_YES = frozenset({"yes", "y", "true", "paraphrase", "duplicate", "same", "similar", "match"})
_NO = frozenset({"no", "n", "false", "different", "dissimilar", "nomatch"})
_NEGATED = frozenset(prefix + word for prefix in ("not", "non", "no") for word in _YES if len(word) > 4)
# As spreadsheets and people write them in other languages.
_YES |= {"ja", "oui", "si", "sí", "sì", "sim", "tak", "да", "是", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO |= {"nein", "nee", "nej", "non", "não", "nie", "нет", "否", "falsch", "faux", "falso", "onwaar"}

_STS_INDEX, _STS_GOLD, _STS_SENTENCES = 3, 4, (5, 6)
_NAMES_NO_SENTENCE = column_names.ID_WORDS | {"label", "class", "category"}
_ID_NAMES = column_names.ID_WORDS | {"pairid"}
_LARGEST_GOLD = 100


def gold_value(cell: str) -> float | None:
    """A number, or 1 and 0 for words such as yes and no."""
    value = number(cell)
    if value is not None or column_names.words_of(cell) == ("n", "a"):
        return value
    word = column_names.squeezed(cell)
    if word in _YES:
        return 1.0
    if word in _NO or word in _NEGATED:
        return 0.0
    return None


def is_sts_benchmark(table: Table) -> bool:
    """Genre, file, year, index, rating and two sentences, with two more cells in some rows."""
    return (
        not table.has_header
        and len(table.columns) >= 7
        and table.is_numeric(_STS_INDEX)
        and table.is_numeric(_STS_GOLD)
        and tuple(table.text_columns()[:2]) == _STS_SENTENCES
    )


def _pair_by_layout(table: Table, free: list[int]) -> list[tuple[int, int]]:
    if table.languages:
        return [(table.column("source"), table.column("target"))]
    return [_STS_SENTENCES] if is_sts_benchmark(table) else []


def _sentence1_and_sentence2(table: Table, free: list[int]) -> list[tuple[int, int]]:
    pairs = [pair for pair in _paired_names(table) if column_names.squeezed(table.columns[pair[0]]) == "sentence1"]
    return _unless_named_twice(table, pairs)


def _other_paired_names(table: Table, free: list[int]) -> list[tuple[int, int]]:
    """The one pair of names, such as "old" and "new", that stands above sentences; or else those like "Text A"."""
    paired = _paired_names(table)
    texts = set(table.text_columns())
    pairs = [pair for pair in paired if set(pair) <= texts]
    if len(pairs) != 1:
        pairs = [pair for pair in paired if column_names.is_half_of_a_pair(table.columns[pair[0]])]
    return _unless_named_twice(table, pairs)


def _paired_names(table: Table) -> list[tuple[int, int]]:
    return column_names.paired_columns(table.columns) if table.has_header else []


def _unless_named_twice(table: Table, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A name that the header repeats does not tell which column is meant. The table calls its repeat NAME_PLACE."""
    names = {table.columns[column] for pair in pairs for column in pair}
    for place, other in enumerate(table.columns, start=1):
        if any(other == f"{name}_{place}" for name in names):
            return []
    return pairs


def _two_columns_of_text(table: Table, free: list[int]) -> list[tuple[int, ...]]:
    if _name_without_partner(table):
        return []
    texts = _possible_sentences(table)
    return [tuple(texts)] if len(texts) == 2 else []


def _name_without_partner(table: Table) -> str | None:
    """A name such as "Text A", if the header has just one of that kind."""
    halves = [name for name in table.columns if column_names.is_half_of_a_pair(name)]
    return halves[0] if table.has_header and len(halves) == 1 else None


def _possible_sentences(table: Table) -> list[int]:
    """The columns of sentences. If there are fewer than two, columns of single words count too."""
    texts = table.text_columns()
    if len(texts) >= 2:
        return texts
    texts = []
    for column in range(len(table.columns)):
        is_mostly_filled = 2 * len(table.values(column)) >= len(table.sample)
        if is_mostly_filled and not table.is_numeric(column) and not name_has(table, column, _NAMES_NO_SENTENCE):
            texts.append(column)
    if len(texts) > 2:
        return [column for column in texts if not _holds_gold(table, column)]
    return texts


def _why_no_pair(table: Table, choice: Choice) -> Wording:
    remedy = "Name the two with --columns A B."
    if name := _name_without_partner(table):
        return Wording(f"{table.name} has the column “{name}” but not its partner.", remedy)
    if len(table.columns) == 1:
        return Wording(
            f"{table.name} is a list of sentences, with only one column.",
            "Put two sentences on each row, separated by a tab. If a comma and a space separate them, add "
            "--columns 1 2.",
            lists="nothing",
        )
    count = len(_possible_sentences(table))
    found = "fewer than two columns of sentences" if count < 2 else f"{count} columns of text"
    return Wording(f"{table.name} has {found}, so it is not clear which two to compare.", remedy)


SENTENCE_PAIR = Role(
    rules=(
        Rule(Basis.LAYOUT, _pair_by_layout),
        Rule(Basis.KNOWN_NAME, _sentence1_and_sentence2, IfSeveral.TRY_NEXT_RULE),
        Rule(Basis.KNOWN_NAME, _other_paired_names, IfSeveral.TRY_NEXT_RULE),
        Rule(Basis.CONTENT, _two_columns_of_text),
    ),
    if_unclear=_why_no_pair,
)


def _gold_by_layout(table: Table, free: list[int]) -> list[int]:
    return [_STS_GOLD] if is_sts_benchmark(table) else []


def _named_score(table: Table, free: list[int]) -> list[int]:
    return [
        column for column in _open_to_gold(table, free) if column_names.words_of(table.columns[column]) == ("score",)
    ]


def _named_like_gold(table: Table, free: list[int]) -> list[int]:
    return [
        column
        for column in _open_to_gold(table, free)
        if name_has(table, column, column_names.GOLD_WORDS) and _holds_gold(table, column)
    ]


def _filled_like_gold(table: Table, free: list[int]) -> list[int]:
    found = [
        column
        for column in _open_to_gold(table, free)
        if _holds_gold(table, column)
        and not name_has(table, column, column_names.ID_WORDS)
        and not _counts_rows(table, column)
    ]
    starts_with_ids = len(found) > 1 and found[0] == 0 and _are_distinct_integers(table.values(0))
    return found[1:] if starts_with_ids else found


def _open_to_gold(table: Table, free: list[int]) -> list[int]:
    """A translator's file has no gold value, and the columns that ``score`` added to a file are none."""
    if table.languages:
        return []
    is_our_export = set(ADDED_COLUMNS) <= set(table.columns)
    if not is_our_export:
        return free
    return [column for column in free if not _is_added_by_us(table.columns[column])]


def _is_added_by_us(name: str) -> bool:
    return name in ADDED_COLUMNS or name in _OPTIONAL_COLUMNS or name.startswith("similarity_")


def _holds_gold(table: Table, column: int) -> bool:
    """Whether most of its cells could be ratings or labels."""
    values = [gold_value(cell) for cell in table.values(column)]
    plausible = [value for value in values if value is not None and abs(value) <= _LARGEST_GOLD]
    return 2 * len(plausible) > len(values)


def _are_distinct_integers(values: Sequence[str]) -> bool:
    return all(value.isdecimal() and len(value) < 20 for value in values) and len(set(values)) == len(values)


def _counts_rows(table: Table, column: int) -> bool:
    """Whether it holds rising row numbers. Past the first column, a short run of them could be ratings."""
    values = table.values(column)
    if not _are_distinct_integers(values):
        return False
    numbers = [int(value) for value in values]
    return numbers == sorted(numbers) and (column == 0 or len(numbers) > 6)


def _why_no_gold(table: Table, choice: Choice) -> Wording:
    if choice.candidates:
        cause = f"{table.name} has several columns that could be the gold value."
    else:
        cause = f"{table.name} has no column of gold ratings or labels."
    return Wording(cause, "Call it score, or name it with --gold.", lists="candidates")


GOLD = Role(
    rules=(
        Rule(Basis.LAYOUT, _gold_by_layout),
        Rule(Basis.KNOWN_NAME, _named_score),
        Rule(Basis.KNOWN_NAME, _named_like_gold),
        Rule(Basis.CONTENT, _filled_like_gold),
    ),
    if_unclear=_why_no_gold,
)


def _named_id(table: Table, free: list[int]) -> list[int]:
    return [column for column in free if column_names.squeezed(table.columns[column]) in _ID_NAMES]


ID = Role(rules=(Rule(Basis.KNOWN_NAME, _named_id, IfSeveral.TAKE_FIRST),))

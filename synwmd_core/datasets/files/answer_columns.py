"""The roles in a file of answers: ``SOURCE``, ``ANSWER`` and ``QUESTION``.

None of them prefers one name to another. ``answer`` is the model's answer in some tools and the reference in others,
and a gate that judges the reference always passes.
"""

from collections.abc import Callable, Collection

from synwmd_core.datasets.files.columns import Basis, Choice, Role, Rule, Wording, choose, name_has
from synwmd_core.tables import column_names
from synwmd_core.tables.cells import is_phrase
from synwmd_core.tables.reading import Table, UnclearColumns

_QUESTION_NAMES = ("question", "userinput", "query", "input")
_REFERENCE_WORDS = frozenset({"expected", "reference", "references", "ref", "gold", "golden", "truth", "ideal"})
"""A name with one of these is what should have been retrieved or answered."""
_REMARK_WORDS = frozenset({"reason", "explanation", "error", "id", "ids"})


def _open_columns(table: Table, free: list[int]) -> list[int]:
    """An object is left out, since its keys are columns of their own."""
    objects = set(table.nested.values())
    return [
        column
        for column in free
        if (column not in objects or table.values(column))
        and not name_has(table, column, _REFERENCE_WORDS | _REMARK_WORDS)
    ]


def _filled(table: Table, columns: list[int]) -> list[int]:
    """Without the columns that are empty in every row, as DeepEval writes those that were not used."""
    if len(columns) < 2:
        return columns
    return [column for column in columns if any(row.cells[column].strip() for row in table.rows())] or columns


def _holds_only_labels(table: Table, column: int) -> bool:
    """Such as file names or addresses."""
    values = table.values(column)
    return bool(values) and not any(is_phrase(value) or value.startswith("[") for value in values)


def _sources(table: Table, free: list[int]) -> list[int]:
    named = [column for column in _open_columns(table, free) if column_names.names_a_source(table.columns[column])]
    filled = _filled(table, named)
    return [column for column in filled if not _holds_only_labels(table, column)] or filled


def _answers(table: Table, free: list[int]) -> list[int]:
    """An empty column counts too: it may be that of a model that gave no answers."""
    return [column for column in _open_columns(table, free) if _could_be_the_answer(table, column)]


def _could_be_the_answer(table: Table, column: int) -> bool:
    """By a name such as "model_answer"; or such as "answer_gpt" if, unlike "answer_type", it stands above sentences."""
    name = table.columns[column]
    if column_names.names_an_answer(name):
        return True
    # An object called "output" may hold the passages and the question too.
    if column_names.names_a_source(name) or _names_a_question(name):
        return False
    return name_has(table, column, column_names.ANSWER_WORDS) and any(map(is_phrase, table.values(column)))


def _questions(table: Table, free: list[int]) -> list[int]:
    return _filled(table, [column for column in _open_columns(table, free) if _names_a_question(table.columns[column])])


def _names_a_question(name: str) -> bool:
    return column_names.squeezed(column_names.innermost(name)) in _QUESTION_NAMES


def _wording(content: str, remedy: str) -> Callable[[Table, Choice], Wording]:
    def wording(table: Table, choice: Choice) -> Wording:
        if not choice.candidates:
            return Wording(f"It is not clear which column of {table.name} holds {content}.", remedy)
        cause = f"Several columns of {table.name} could be {content}: {table.listing(choice.candidates)}."
        return Wording(cause, remedy, lists="nothing")

    return wording


_NAME_BOTH = "Name the source and the answer to check with --columns SOURCE ANSWER."
SOURCE = Role([Rule(Basis.KNOWN_NAME, _sources)], _wording("the source", _NAME_BOTH))
ANSWER = Role([Rule(Basis.KNOWN_NAME, _answers)], _wording("the answer", _NAME_BOTH))
QUESTION = Role([Rule(Basis.KNOWN_NAME, _questions)], _wording("the question", "Name one with --question-column NAME."))


def check_question_is_no_sentence(table: Table, guessed: Collection[int]) -> None:
    """In a file of answers, stops unless the two columns that were guessed for a pair leave the question out."""
    questions = choose(table, QUESTION).candidates
    if not questions or (guessed and set(guessed).isdisjoint(questions)):
        return
    if choose(table, SOURCE).candidates and choose(table, ANSWER).candidates:
        raise UnclearColumns(
            f"{table.name} holds questions, sources and answers, so it is not clear which two texts to compare.",
            "To check the answers against their sources, use score with --documents --one-way. Or name two columns "
            f"with --columns A B. The columns are: {table.listing()}.",
            table,
        )

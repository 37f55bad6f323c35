"""What column names mean, however they are spelt."""

import re
from collections.abc import Sequence
from itertools import permutations


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEXT_WORDS = _set(
    "sentence sentences sent text texts string question query phrase utterance review comment tweet message "
    "content document statement headline satz zin frase texte texto"
)
GOLD_WORDS = _set(
    "score scores gold label labels rating ratings similarity sim quality relatedness human duplicate paraphrase "
    "judgement judgment grade truth match"
)
LABEL_WORDS = _set("label labels class category sentiment topic intent target polarity tag")
ID_WORDS = _set("id idx index guid uid key")
ANSWER_WORDS = _set(
    "answer answers response responses output outputs prediction predictions predicted pred result completion "
    "generation generated reply summary claim"
)
_SOURCE_NAMES = _set("source sources document documents article")
_PASSAGE_WORDS = _set("context contexts passage passages chunks documents docs")
_PAIRED = (
    ("1", "2"),
    ("a", "b"),
    ("one", "two"),
    ("first", "second"),
    ("left", "right"),
    ("source", "target"),
    ("src", "tgt"),
    ("premise", "hypothesis"),
    ("reference", "hypothesis"),
    ("reference", "candidate"),
    ("reference", "prediction"),
    ("original", "paraphrase"),
    ("original", "rewrite"),
    ("original", "revised"),
    ("expected", "actual"),
    ("question", "answer"),
    ("query", "document"),
    ("query", "passage"),
    ("anchor", "positive"),
    ("before", "after"),
    ("old", "new"),
)
_PLACES = frozenset(word for pair in _PAIRED for word in pair)
_HEADER_WORDS = TEXT_WORDS | GOLD_WORDS | LABEL_WORDS | ID_WORDS | _set("s q t col column pair name notes")
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")


def words_of(name: str) -> tuple[str, ...]:
    """``#1 String``, ``sentence_A`` and ``textOne`` each have two words."""
    return tuple(word.casefold() for word in _WORD.findall(name[:120]))


def squeezed(name: str) -> str:
    """``sentence1`` for ``Sentence_1``: in lower case, and without spaces or marks."""
    return "".join(words_of(name))


def innermost(name: str) -> str:
    """``text1`` for ``data.text1``."""
    return name.rpartition(".")[2]


def names_an_answer(name: str) -> bool:
    """Whether it is like ``response`` or ``model_answer``."""
    return not ANSWER_WORDS.isdisjoint(words_of(name)[-1:])


def names_a_source(name: str) -> bool:
    """Whether it is like ``article`` or ``retrieved_contexts``."""
    return squeezed(innermost(name)) in _SOURCE_NAMES or not _PASSAGE_WORDS.isdisjoint(words_of(name)[-1:])


def is_known(name: str) -> bool:
    """Whether it is made only of words that people head columns with."""
    words = words_of(name)
    return (
        not name.rstrip().endswith((".", "?", "!"))
        and all(word in _HEADER_WORDS or word in _PLACES or word.isdigit() for word in words)
        and not all(word.isdigit() for word in words)
    )


def hints_at_header(name: str) -> bool:
    """Whether it has at least one word that people head columns with."""
    return any(word in _HEADER_WORDS or (word in _PLACES and len(word) > 3) for word in words_of(name))


def is_half_of_a_pair(name: str) -> bool:
    """Whether it is like ``Text A`` or ``source_sentence``."""
    words = set(words_of(name))
    return len(words) == 2 and bool(words & TEXT_WORDS) and bool(words & _PLACES)


def paired_columns(names: Sequence[str]) -> list[tuple[int, int]]:
    """Columns whose names differ only as first and second do, such as ``Text A`` and ``Text B``."""
    worded = [(column, words_of(name)) for column, name in enumerate(names)]
    with_a_place = [(column, words) for column, words in worded if _PLACES.intersection(words)]
    found = []
    for (first, words_a), (second, words_b) in permutations(with_a_place[:60], 2):
        is_id = "qid" in words_a or not ID_WORDS.isdisjoint(words_a)
        if len(words_a) == len(words_b) <= 4 and not is_id:
            differences = [(a, b) for a, b in zip(words_a, words_b, strict=True) if a != b]
            if len(differences) == 1 and differences[0] in _PAIRED:
                found.append((first, second))
    return found

"""How each token of one sentence is related to each token of another, by spelling and by WordNet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.languages.english.numbers import Number, find_numbers
from synwmd_core.languages.english.wordnet import Relation, relatives
from synwmd_core.support.arrays import Ints
from synwmd_core.text.tokens import Token

SYNONYM, DERIVED, BROADER, OPPOSITE = (relation.value for relation in Relation)
SAME_WORD = 16
SAME_LEMMA = 32
SAME_START = 64
"""They open with the same four letters, as two spellings of a name mostly do."""
SAME_THING = 128
"""One thing written two ways: "3" and "three", "air plane" and "airplane", "UN" and "United Nations"."""
PHRASE = 256
"""One is part of a phrase that is a synonym of the other: "passed away" and "died"."""

FUNCTION_PARTS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_START = 4
_QUOTES = {"``": '"', "''": '"', "`": "'"}
_OTHER_FORMS = {
    **{"an": "a", "me": "i", "him": "he", "her": "she", "us": "we", "them": "they"},
    **{"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "%": "percent", "&": "and"},
}

Places = dict[str, list[int]]


class Spellings(NamedTuple):
    """Where each spelling of a sentence stands. Under ``forms``, a key's first character is the kind of form."""

    length: int
    forms: Places
    entries: Places
    """What to look up in WordNet: words, lemmas and phrases."""
    joined: Places
    """The single words that several tokens could be written as."""
    numbers: tuple[Number, ...]


_FORM_BITS = {"w": SAME_WORD, "l": SAME_LEMMA, "s": SAME_START, "n": SAME_THING}


def _initials(tokens: Sequence[Token]) -> Iterator[tuple[str, range]]:
    for start in range(len(tokens)):
        letters = ""
        for end in range(start, min(start + 4, len(tokens))):
            if tokens[end].pos not in ("PROPN", "NOUN", "ADJ"):
                break
            letters += tokens[end].norm[:1]
            if end > start:
                yield letters, range(start, end + 1)


def spellings_of(tokens: Sequence[Token]) -> Spellings:
    forms: Places = defaultdict(list)
    entries: Places = defaultdict(list)
    joined: Places = defaultdict(list)
    for index, token in enumerate(tokens):
        word, lemma = _QUOTES.get(token.norm, token.norm), token.lemma or token.norm
        forms["w" + word].append(index)
        for form in dict.fromkeys((word, lemma, _OTHER_FORMS.get(word, word))):
            forms["l" + form].append(index)
            entries[form].append(index)
        if len(word) >= _START:
            forms["s" + word[:_START]].append(index)
        if token.dep == "prt":
            entries[f"{tokens[token.head].lemma}_{word}"] += [token.head, index]
        if index and token.is_word:
            before = index - 1 - (index > 1 and tokens[index - 1].norm == "-")
            entries[f"{tokens[before].lemma}_{lemma}"] += [before, index]
            for spelling in (tokens[before].norm + word, f"{tokens[before].norm}-{word}"):
                joined[spelling] += range(before, index + 1)
    for letters, span in _initials(tokens):
        joined[".".join(letters) + "."] += span
        joined[letters.upper()] += span
    for index, token in enumerate(tokens):
        if token.pos in ("PROPN", "NOUN") and len(token.norm) <= 4:
            forms["a" + token.norm.upper()].append(index)
    numbers = tuple(find_numbers(tokens))
    for number in numbers:
        value = number.value
        forms[f"n{value if isinstance(value, str) else value.normalize()}"] += number.words
    return Spellings(len(tokens), dict(forms), dict(entries), dict(joined), numbers)


def plain_spellings(tokens: Sequence[Token]) -> Spellings:
    """Without anything that only holds for English."""
    forms: Places = defaultdict(list)
    for index, token in enumerate(tokens):
        start = ["s" + token.norm[:_START]] * (len(token.norm) >= _START)
        for form in dict.fromkeys(("w" + token.norm, "l" + token.norm, "l" + (token.lemma or token.norm), *start)):
            forms[form].append(index)
    return Spellings(len(tokens), dict(forms), {}, {}, ())


def _found_from(one: Spellings, other: Spellings) -> Iterator[tuple[list[int], list[int], int]]:
    for entry, places in one.entries.items():
        related = relatives(entry)
        for relative in related.keys() & other.entries.keys():
            bits = related[relative]
            if bits & SYNONYM and "_" in entry + relative:
                bits = PHRASE
            yield places, other.entries[relative], bits
    for spelling, places in one.joined.items():
        if whole := other.forms.get("w" + spelling) or other.forms.get("a" + spelling):
            yield places, whole, SAME_THING


def relations(a: Spellings, b: Spellings) -> Ints:
    """(A's tokens, B's tokens) of the bits above."""
    found = [(a.forms[form], b.forms[form], _FORM_BITS.get(form[0], 0)) for form in a.forms.keys() & b.forms.keys()]
    found += _found_from(a, b)
    found += [(rows, columns, bits) for columns, rows, bits in _found_from(b, a)]
    cells = np.zeros((a.length, b.length), np.int16)
    for rows, columns, bits in found:
        if len(rows) == len(columns) == 1:
            cells[rows[0], columns[0]] |= bits
        else:
            cells[np.array(rows)[:, None], columns] |= bits
    return cells

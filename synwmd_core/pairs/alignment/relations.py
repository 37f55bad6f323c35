"""How each token of one sentence is related to each token of another, by spelling and by the language's lexicon."""

from collections.abc import Iterator

import numpy as np

from synwmd_core.support.arrays import Ints
from synwmd_core.text.languages.records import Relation, Spellings

SYNONYM = Relation.SYNONYM.value
DERIVED = Relation.DERIVED.value
BROADER = Relation.BROADER.value
OPPOSITE = Relation.OPPOSITE.value
SAME_WORD = 16
SAME_LEMMA = 32
SAME_START = 64
"""They open with the same four letters, as two spellings of a name mostly do."""
SAME_THING = 128
"""One thing written two ways: "3" and "three", "air plane" and "airplane", "UN" and "United Nations"."""
PHRASE = 256
"""One is part of a phrase that is a synonym of the other: "passed away" and "died"."""

FUNCTION_PARTS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_FORM_BITS = {"w": SAME_WORD, "l": SAME_LEMMA, "s": SAME_START, "n": SAME_THING}


def _found_from(one: Spellings, other: Spellings) -> Iterator[tuple[list[int], list[int], int]]:
    """(tokens of ``one``, tokens of ``other``, bits) for what the lexicon or a joined spelling of ``one`` relates."""
    for entry, places in one.entries.items():
        related = one.relatives(entry)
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

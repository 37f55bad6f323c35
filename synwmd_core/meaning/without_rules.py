"""What the check can say of a language that it has no rules or inference model for."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from synwmd_core.differences.numerals import compare_numerals
from synwmd_core.explanation import Change, Meaning, Span
from synwmd_core.text.tokens import Parse

_SAME_DESPITE_A_NUMBER = 0.05


def _span(parse: Parse, words: Sequence[int]) -> Span | None:
    return (parse.tokens[words[0]].start, parse.tokens[words[-1]].end) if words else None


def _other_words(a: Parse, b: Parse, numbers: Sequence[set[int]]) -> Iterator[Change]:
    """Within one language, every difference of wording may be the one that matters."""
    words = [
        [i for i, token in enumerate(parse.tokens) if token.is_word and i not in taken]
        for parse, taken in zip((a, b), numbers, strict=True)
    ]
    norms = [[parse.tokens[i].norm for i in own] for parse, own in zip((a, b), words, strict=True)]
    for action, first, last, start, stop in SequenceMatcher(None, norms[0], norms[1], autojunk=False).get_opcodes():
        if action != "equal":
            in_a, in_b = _span(a, words[0][first:last]), _span(b, words[1][start:stop])
            said = [
                f"{name} says “{x.text[slice(*span)]}”" for name, x, span in (("A", a, in_a), ("B", b, in_b)) if span
            ]
            kind = {"replace": "replaced", "delete": "removed", "insert": "added"}[action]
            yield Change(kind, True, 0.5, in_a, in_b, " where ".join(said) if said[1:] else f"Only {said[0]}")


def check_numbers(a: Parse, b: Parse) -> Meaning:
    found = compare_numerals(a, b)
    changes = [
        Change(x.kind, True, 0.9 if x.is_certain else 0.5, _span(a, x.a), _span(b, x.b), x.reason, x.is_certain)
        for x in found
    ]
    if a.language == b.language:
        changes += _other_words(a, b, [{i for x in found for i in x.a}, {j for x in found for j in x.b}])
    titles = " and ".join(sorted({parse.language.title for parse in (a, b) if not parse.language.has_rules}))
    note = f"Only numbers were compared. The check cannot judge negation, obligations or wording in {titles}."
    is_conflict = any(change.is_certain for change in changes)
    return Meaning(
        "conflict" if is_conflict else "unsure",
        _SAME_DESPITE_A_NUMBER if is_conflict else 0.5,
        tuple(sorted(changes, key=lambda change: -change.weight)),
        note,
        is_foreign=True,
    )

"""What the check can say of a language that has no cues and no inference model."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from synwmd_core.differences.analysis import PairAnalysis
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


def check_numbers(pair: PairAnalysis) -> Meaning:
    a, b = pair.as_given(*(cues.parse for cues in pair.cues))
    changes, taken = [], [set[int](), set[int]()]
    for found in pair.findings:
        in_a, in_b = pair.as_given(found.a, found.b)
        taken = [taken[0].union(in_a), taken[1].union(in_b)]
        weight, decided_by = (0.9, "rule") if found.is_change else (0.5, "")
        changes.append(Change(found.kind, True, weight, _span(a, in_a), _span(b, in_b), found.reason, decided_by))
    if a.language == b.language:
        changes += _other_words(a, b, taken)
    titles = " and ".join(sorted({cues.parse.language.title for cues in pair.cues if not cues.covers}))
    note = f"Only numbers were compared. The check cannot judge negation, obligations or wording in {titles}."
    is_conflict = any(change.is_certain for change in changes)
    changes.sort(key=lambda change: -change.weight)
    relation, same = ("conflict", _SAME_DESPITE_A_NUMBER) if is_conflict else ("unsure", 0.5)
    return Meaning(relation, same, tuple(changes), note, is_foreign=True)

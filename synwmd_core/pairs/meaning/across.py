"""What the check looks at outside English, and above all between two languages, where every word differs."""

from collections.abc import Iterator, Sequence
from itertools import product

from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.meaning.edits import paired_runs, runs_outside
from synwmd_core.text.links import link_groups

PARTNERED = "has a partner"
"""The sign of words that seem to translate each other. They are named only if they prove to change the meaning."""
_POOR = 0.5
"""The cosine under which a link is no sign of a translation."""
_CLEARLY = 0.05
_MOST_CLAUSES = 20


def find_candidates(pair: PairAnalysis, findings: Sequence[Finding]) -> list[Finding]:
    """The rules' findings, each phrase that has no partner or a poor one, and then all other words with theirs."""
    findings = [x for x in findings if x.strength == "exact" or (x.a and x.b)]
    ruled = {i for x in findings for i in x.a}, {j for x in findings for j in x.b}
    marks = [{i for i, token in enumerate(tokens) if not token.is_word} for tokens in pair.tokens]
    # Punctuation follows each language's own rules, but a question stays a question.
    questions = [{i for i in own if tokens[i].norm == "?"} for own, tokens in zip(marks, pair.tokens, strict=True)]
    marks = [own - asking if not all(questions) else own for own, asking in zip(marks, questions, strict=True)]
    taken = [own | other for own, other in zip(ruled, marks, strict=True)]
    links = [
        (i, j) for i, j, _ in pair.all_links if i not in taken[0] and j not in taken[1] and pair.cosines[i, j] >= _POOR
    ]
    runs = [list(runs_outside(pair.tokens[side], taken[side].union(link[side] for link in links))) for side in (0, 1)]
    partnered = [
        Finding("replaced", "different", a, b, signs=((PARTNERED, 1.0),))
        for a, b in link_groups(links)
        if [pair.tokens[0][i].norm for i in a] != [pair.tokens[1][j].norm for j in b]
    ]
    return [*findings, *paired_runs(pair, runs[0], runs[1], dict(links)), *partnered]


def is_quiet(pair: PairAnalysis, edit: Finding) -> bool:
    """Whether it is no news unless it changes the meaning: every translation has such words."""
    if not pair.is_across:
        return False
    has_content = any(pair.cues[side].is_content(word) for side in (0, 1) for word in (edit.a, edit.b)[side])
    return edit.is_equal or PARTNERED in dict(edit.signs) or not has_content


def has_lone_negation(pair: PairAnalysis, edit: Finding) -> bool:
    """Whether it holds a negation, where the other text has none although its language's are known."""
    are_known = all(cues.covers or cues.parse.language.negations for cues in pair.cues)
    own = [cues.negating_words for cues in pair.cues]
    return are_known and not all(own) and bool(own[0].intersection(edit.a) or own[1].intersection(edit.b))


def swapped_roles(pair: PairAnalysis) -> Iterator[Finding]:
    """A subject and an object that are the other side's object and subject. Links go by place too much to tell."""
    near, (first, second) = pair.a.shallow.dot(pair.b.shallow), (cues.subjects_and_objects for cues in pair.cues)
    for (i, j), (x, y) in product(first[:_MOST_CLAUSES], second[:_MOST_CLAUSES]):
        is_crossed = near[i, y] + near[j, x] > near[i, x] + near[j, y] + _CLEARLY
        if is_crossed and near[i].argmax() in (x, y) and near[j].argmax() in (x, y):
            reason = f"{pair.quotes([i], [y])[0]} and {pair.quotes([j], [x])[0]} swap roles in B"
            a, b = tuple(sorted((i, j))), tuple(sorted((x, y)))
            yield Finding("roles", "conflict", a, b, reason, "clear", phrases=(((i, y),), ((j, x),)))

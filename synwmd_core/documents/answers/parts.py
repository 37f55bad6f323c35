"""The part of a sentence that is not backed."""

from collections.abc import Iterator, Sequence

from synwmd_core.documents.support.claim_support import BACKED_FROM, ClaimSupport
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.tokens import Parse

_OPTIONAL = "conj advcl relcl acl appos prep obl nmod amod advmod npadvmod nummod parataxis mo mnr cd rc app"
"""The labels, in every parser's scheme, of what a sentence can do without."""


def _phrases_with(parse: Parse, suspects: Sequence[int]) -> Iterator[range]:
    """From the smallest: the phrases that hold every suspect, and without which a sentence is left."""
    tokens, clauses = parse.tokens, Clauses(parse.tokens)
    below = [[x for x in clauses.subtree(top) if x == top or tokens[x].is_word] for top in range(len(tokens))]
    phrases = []
    for index, token in enumerate(tokens):
        start, stop = min(below[index]), max(below[index]) + 1
        if token.head != index and token.dep.partition(":")[0] in _OPTIONAL.split():
            phrases.append(range(start - (start > 0 and tokens[start - 1].pos == "CCONJ"), stop))
        # The first of two things that are joined has the second below it.
        if token.dep == "conj" and token.head < index:
            subject = [
                max(below[i]) + 1 for i, x in enumerate(tokens) if x.head == token.head and x.dep.startswith("nsubj")
            ]
            has_own = any(x.head == index and x.dep.startswith("nsubj") for x in tokens)
            phrases.append(range(subject[0] if subject and not has_own else min(below[token.head]), start))
    yield from sorted((x for x in phrases if x and all(word in x for word in suspects)), key=len)


def unbacked_part(statement: Parse, reading: ClaimSupport, judge: Judge) -> range | None:
    """Of the cleaned text: a phrase without which the rest is backed. None if the whole stands or falls together."""
    phrases = list(_phrases_with(statement, reading.suspects)) if reading.suspects else []
    for phrase in dict.fromkeys([*phrases[:1], *phrases[-1:]]):
        start, end = statement.spans[phrase[0]][0], statement.spans[phrase[-1]][1]
        rest = " ".join(f"{statement.cleaned[:start].rstrip(' ,')} {statement.cleaned[end:]}".split()).replace(
            " .", "."
        )
        if judge.ask([(reading.premise, rest)])[0].follows >= BACKED_FROM:
            inner = [word for word in phrase if statement.tokens[word].is_word]
            inner = inner[
                statement.tokens[inner[0]].pos == "CCONJ" : len(inner) - (statement.tokens[inner[-1]].pos == "CCONJ")
            ]
            return range(statement.spans[inner[0]][0], statement.spans[inner[-1]][1]) if inner else None
    return None

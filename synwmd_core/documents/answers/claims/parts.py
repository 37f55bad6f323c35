"""The part of a sentence that the source does not support."""

from collections.abc import Iterator, Sequence

from synwmd_core.documents.support.claim_support import BACKED_FROM, ClaimSupport
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.tokens import Parse

_OPTIONAL = "conj advcl relcl acl appos prep obl nmod amod advmod npadvmod nummod parataxis mo mnr cd rc app"
"""The labels, in every parser's scheme, of what a sentence can do without."""


def _phrases_with(parse: Parse, suspects: Sequence[int]) -> list[range]:
    """From the smallest: the phrases that hold every suspect, and without which a sentence is left."""
    phrases = [phrase for phrase in _optional_phrases(parse) if phrase and all(word in phrase for word in suspects)]
    return sorted(phrases, key=len)


def _optional_phrases(parse: Parse) -> Iterator[range]:
    tokens, clauses = parse.tokens, Clauses(parse.tokens)
    subtrees = []
    for top in range(len(tokens)):
        words = [index for index in clauses.subtree(top) if index == top or tokens[index].is_word]
        subtrees.append(range(min(words), max(words) + 1))

    def subjects_of(verb: int) -> list[int]:
        return [index for index, token in enumerate(tokens) if token.head == verb and token.dep.startswith("nsubj")]

    for index, token in enumerate(tokens):
        own = subtrees[index]
        if token.head != index and token.dep.partition(":")[0] in _OPTIONAL.split():
            follows_conjunction = own.start > 0 and tokens[own.start - 1].pos == "CCONJ"
            yield range(own.start - 1, own.stop) if follows_conjunction else own
        # The first of two things that are joined has the second below it, so it ends where the second starts.
        if token.dep == "conj" and token.head < index:
            subjects = subjects_of(token.head)
            shares_subject = subjects and not subjects_of(index)
            start = subtrees[subjects[0]].stop if shares_subject else subtrees[token.head].start
            yield range(start, own.start)


def unsupported_part(statement: Parse, support: ClaimSupport, judge: Judge) -> range | None:
    """A phrase of the cleaned text without which the rest is supported. None if the whole stands or falls together."""
    if not support.suspects:
        return None
    phrases = _phrases_with(statement, support.suspects)
    # Each try costs a pass of the model, so only the smallest and the largest are tried.
    for phrase in dict.fromkeys([*phrases[:1], *phrases[-1:]]):
        [answer] = judge.ask([(support.premise, _without(statement, phrase))])
        if answer.follows >= BACKED_FROM:
            return _characters_of(statement, phrase)
    return None


def _without(statement: Parse, phrase: range) -> str:
    start, end = statement.spans[phrase[0]][0], statement.spans[phrase[-1]][1]
    rest = f"{statement.cleaned[:start].rstrip(' ,')} {statement.cleaned[end:]}"
    return " ".join(rest.split()).replace(" .", ".")


def _characters_of(statement: Parse, phrase: range) -> range | None:
    """Without punctuation or an "and" at either end."""
    words = [word for word in phrase if statement.tokens[word].is_word]
    first = 1 if statement.tokens[words[0]].pos == "CCONJ" else 0
    end = len(words) - 1 if statement.tokens[words[-1]].pos == "CCONJ" else len(words)
    words = words[first:end]
    return range(statement.spans[words[0]][0], statement.spans[words[-1]][1]) if words else None

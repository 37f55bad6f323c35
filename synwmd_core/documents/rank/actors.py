"""Who acts in a sentence. Where that changes, it is the first thing to tell."""

from synwmd_core.text.languages.registry import discourse
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.words import is_name

OTHER_ACTOR = "Who acts differs"
"""How the reason for such a change starts."""
_IN_A_NAME = ("compound", "flat", "det", "amod", "preconj")


def actor_of(parse: Parse) -> Span | None:
    """The subject of the main clause, or its agent if it is passive. In "Acme's duty is to pay" it is "Acme"."""
    tokens = parse.tokens
    roots = {index for index, token in enumerate(tokens) if token.dep == "ROOT"}
    agents = {index for index, token in enumerate(tokens) if token.dep == "agent" and token.head in roots}
    for index, token in enumerate(tokens):
        if (token.dep == "nsubj" and token.head in roots) or (token.dep == "pobj" and token.head in agents):
            owners = [at for at, other in enumerate(tokens) if other.head == index and other.dep == "poss"]
            return _phrase(parse, owners[0] if owners and is_name(tokens[owners[0]]) else index)
    return None


def _phrase(parse: Parse, noun: int) -> Span:
    """The noun with the rest of its name, and with the nouns that are joined to it."""
    tokens = parse.tokens
    nouns = {noun}
    for index, token in enumerate(tokens):
        if token.dep == "conj" and token.head in nouns:
            nouns.add(index)
    before = [index for index in range(noun) if tokens[index].head == noun and tokens[index].dep in _IN_A_NAME]
    return tokens[min([*before, noun])].start, tokens[max(nouns)].end


def is_a_speaker(parse: Parse, span: Span) -> bool:
    """Whether it is "we" or "you" or the like, which stands for nothing that the sentences before it name."""
    inside = [token for token in parse.tokens if span[0] <= token.start < span[1]]
    return [token.tag for token in inside] == ["PRP"] and inside[0].norm not in discourse(parse.language).pronouns


def names_a_party(parse: Parse, span: Span) -> bool:
    """Whether it has a name, or a term that is written like one."""
    tokens = parse.tokens
    inside = [(index, token) for index, token in enumerate(tokens) if span[0] <= token.start < span[1]]
    return any(
        is_name(token) or (index > 0 and token.pos == "NOUN" and token.text.istitle()) for index, token in inside
    )

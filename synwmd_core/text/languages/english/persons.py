"""Who a pronoun or a name stands for."""

from collections.abc import Iterator, Sequence

from synwmd_core.text.languages.english.phrases import word_set
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import is_name

_PERSONS = {
    word: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves",
    )
    for word in forms.split()
}
_TITLES = word_set(
    "mr mrs ms miss dr doctor prof professor sir dame president minister senator governor judge justice general "
    "saint st king queen prince princess lord lady chairman secretary director"
)


def person_of(token: Token) -> str:
    """The subject form of a personal pronoun; empty for other words, and for "it", which is often no one."""
    return _PERSONS.get(token.norm, "") if token.pos == "PRON" else ""


def find_names(tokens: Sequence[Token]) -> Iterator[tuple[int, ...]]:
    """Runs of proper nouns, and of capitalised nouns and adjectives inside a sentence, as a contract's "Tenant" is."""
    words = [token for token in tokens if token.text[:1].isalpha()]
    is_headline = len(words) > 3 and sum(token.text[0].isupper() for token in words) > 0.75 * len(words)
    run: list[int] = []
    for index, token in enumerate(tokens):
        is_inside = index > 0 and tokens[index - 1].norm not in (".", "!", "?", ":", '"')
        is_defined = is_inside and not is_headline and token.pos in ("NOUN", "ADJ") and token.text[:1].isupper()
        if token.is_word and (is_name(token) or is_defined):
            if token.norm.rstrip(".") not in _TITLES:
                run.append(index)
        elif run:
            yield tuple(run)
            run = []
    if run:
        yield tuple(run)

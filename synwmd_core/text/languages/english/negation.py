"""The words that negate, and what they negate."""

from collections.abc import Sequence

from synwmd_core.text.languages.english.phrases import PhraseTable, word_set
from synwmd_core.text.languages.records import Negation
from synwmd_core.text.tokens import Token, norm_at

NEGATIONS = word_set("not no never nobody none nothing nowhere neither nor noone cannot without")
_IMPLIED = word_set(
    "absence avoid barely decline deny fail failure hardly impossible lack neglect omit rarely refrain refuse scarcely "
    "seldom unable"
)
_ONLY_BEFORE_TO = word_set("decline neglect omit")
NEGATIVE_IN_SENSE = _IMPLIED | word_set(
    "absent against alone away ban bar beyond but cease deprive devoid disallow discontinue doubt empty except exclude "
    "exempt false far few forbid free ignore instead just least less little lose merely miss off only out outside "
    "prevent prohibit rather regardless reject remain solely still stop too unless unlikely until waive withhold "
    "wrong yet zero"
)
"""Lemmas that can do the work of a negation in a rewording."""

_PHRASES = PhraseTable(
    {
        True: "no -? one, no longer, by no means, in no way|event|case, under no circumstances|circumstance, "
        "at no time|point, on no account",
        False: "not only, but? not limited to, without limitation|limiting|prejudice|doubt, no matter|doubt|wonder, "
        "not to mention, not least, none other, nothing but, without a doubt, not withstanding",
    }
)
_COMPLETING = word_set("acomp attr xcomp advmod prt pobj pcomp prep oprd")


def is_answer(tokens: Sequence[Token], index: int) -> bool:
    """Whether this is "yes" or "no" standing alone."""
    following = norm_at(tokens, index + 1)
    is_numero = following == "." and norm_at(tokens, index + 2)[:1].isdigit()
    stands_alone = following in ("", ",", ".", "!", "?", ";", ":", '"', "'", ")") or (
        following in ("on", "to", "for") and tokens[index].dep != "det"
    )
    return tokens[index].norm in ("yes", "no") and stands_alone and not is_numero


def _is_idle(tokens: Sequence[Token], index: int) -> bool:
    """Whether a negating word denies nothing here: "or not", "No. 1", "No, …", "…, isn't it?"."""
    word, following = tokens[index].norm, norm_at(tokens, index + 1)
    if word == "not":
        is_tag = norm_at(tokens, index - 2) == "," and norm_at(tokens, index + 2) == "?"
        is_open = norm_at(tokens, index - 1) == "or" and any(t.norm in ("whether", "if") for t in tokens[:index])
        return is_tag or is_open
    if word == "no":
        return following in ("-", ",") or (following == "." and norm_at(tokens, index + 2)[:1].isdigit())
    return word == "nor" and any(other.norm in NEGATIONS - {"nor"} for other in tokens[:index])


def _below(tokens: Sequence[Token], head: int) -> list[int]:
    return [i for i, token in enumerate(tokens) if token.head == head and i != head and token.dep in _COMPLETING]


def _negation(tokens: Sequence[Token], words: tuple[int, ...], implied: bool) -> Negation:
    """The negation that these words make, with what it denies."""
    first = tokens[words[0]]
    last = words[-1]
    later = range(last + 1, len(tokens))
    if first.norm == "without" or (implied and first.pos != "ADV"):
        below = (i for i in later if tokens[i].head == last and tokens[i].dep in _COMPLETING | {"dobj"})
        head = next(below, last)
    else:
        head = next((tokens[word].head for word in words if tokens[word].head not in words), last)
    target = head
    if tokens[head].pos in ("AUX", "ADP") or tokens[head].lemma in ("be", "have", "do"):
        # "Is" says nothing by itself.
        after = (i for i in later if tokens[i].head == head and tokens[i].is_word and tokens[i].dep != "advmod")
        target = next(after, head)
    if tokens[target].pos == "ADP":
        target = next(iter(_below(tokens, target)), target)
    scope = {head, *_below(tokens, head)}
    return Negation(words, scope=frozenset({*scope, target}), implied=implied, target=target)


def find_negations(tokens: Sequence[Token]) -> tuple[Negation, ...]:
    phrases = list(_PHRASES.find(tokens))
    found = [_negation(tokens, words, implied=False) for words, negates in phrases if negates]
    in_phrases = {word for words, _ in phrases for word in words}
    for index, token in enumerate(tokens):
        if index in in_phrases:
            continue
        if token.norm in NEGATIONS and not _is_idle(tokens, index):
            found.append(_negation(tokens, (index,), implied=False))
        elif token.lemma in _IMPLIED and (token.lemma not in _ONLY_BEFORE_TO or norm_at(tokens, index + 1) == "to"):
            found.append(_negation(tokens, (index,), implied=True))
    return tuple(sorted(found, key=lambda negation: negation.words))

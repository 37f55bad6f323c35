"""What a leading pronoun stands for, and the words that bind without a modal."""

from synwmd_core.text.languages.discourse import Discourse
from synwmd_core.text.languages.english.phrases import word_set
from synwmd_core.text.tokens import Parse

_POSSESSIVE = word_set("its their his her")
_PLURAL = word_set("they their these those")
_SUBJECTS = ("nsubj", "nsubjpass")
_BEFORE_A_NOUN = ("det", "poss", "case", "amod", "compound", "nummod")


def _refers_back(parse: Parse) -> bool:
    """Not in "This Agreement ends", nor in "It is agreed that" and "It is hard to say"."""
    tokens = parse.tokens
    first = tokens[0]
    if first.norm in _POSSESSIVE:
        return True
    if first.dep not in _SUBJECTS:
        return False
    is_impersonal = first.norm == "it" and (tokens[first.head].lemma == "be" or first.dep == "nsubjpass")
    wanted = ("ccomp",) if first.dep == "nsubjpass" else ("ccomp", "xcomp")
    return not (is_impersonal and any(token.head == first.head and token.dep in wanted for token in tokens))


def _antecedent(parse: Parse, pronoun: str) -> str:
    """The subject if its number agrees, and else the first noun that does."""
    tokens = parse.tokens
    joined = {token.head for token in tokens if token.dep == "conj"}

    def agrees(index: int) -> bool:
        is_plural = tokens[index].tag.endswith("S")
        if pronoun in _PLURAL:
            return is_plural or index in joined
        return not is_plural

    nouns = [
        index
        for index, token in enumerate(tokens)
        if token.pos in ("NOUN", "PROPN") and token.dep not in _BEFORE_A_NOUN and agrees(index)
    ]
    if not nouns:
        return ""
    noun = next((index for index in nouns if tokens[index].dep in _SUBJECTS), nouns[0])
    first = noun
    while first and tokens[first - 1].dep in _BEFORE_A_NOUN and first - 1 <= tokens[first - 1].head + 1 <= noun + 1:
        first -= 1
    phrase = parse.text[tokens[first].start : tokens[noun].end]
    if pronoun in _POSSESSIVE:
        phrase += "'s"
    return phrase[0].upper() + phrase[1:]


DISCOURSE = Discourse(
    pronouns=word_set("it they he she this that these those") | _POSSESSIVE,
    refers_back=_refers_back,
    antecedent=_antecedent,
    binding=word_set(
        "agree consent promise guarantee warrant warranty grant license licence assign waive own owe pay refund "
        "indemnify terminate right duty obligation liable liability responsible responsibility"
    ),
    courtesies=word_set("please thank thanks welcome sorry hope glad happy"),
    ordering=word_set("order sequence precedence priority rank ranked ranking step steps procedure"),
)

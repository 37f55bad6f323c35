"""Words for how many, how often, how fully and how surely, and for "only", "and" and "or"."""

from collections.abc import Iterator, Sequence

from synwmd_core.text.languages.english.phrases import PhraseTable, word_set
from synwmd_core.text.languages.records import Level, Quantifier
from synwmd_core.text.tokens import Token, norm_at

_SCALES = {
    "things": {
        Level.ALL: "all|each|both of?, every, each and every, any and all, every single, every|each one of",
        Level.NEARLY_ALL: "almost|nearly|virtually|substantially all|every of?",
        Level.MOST: "most of?, the|a vast? majority of",
        Level.MANY: "many of?, numerous, a lot of, lots of, a large number of",
        Level.SOME: "some|several of?, a few of?, a number of",
        Level.ANY: "any|either of?",
        Level.FEW: "very? few of?, hardly|scarcely any, almost no, a minority of",
        Level.NONE: "no, none|neither of?",
    },
    "people": {
        Level.ALL: "everyone|everybody",
        Level.SOME: "someone|somebody",
        Level.ANY: "anyone|anybody",
        Level.NONE: "nobody, no -? one",
    },
    "matters": {Level.ALL: "everything", Level.SOME: "something", Level.ANY: "anything", Level.NONE: "nothing"},
    "places": {Level.ALL: "everywhere", Level.SOME: "somewhere", Level.ANY: "anywhere", Level.NONE: "nowhere"},
    "times": {
        Level.ALL: "always|invariably, at all times, all the time, in all cases",
        Level.NEARLY_ALL: "almost|nearly always",
        Level.MOST: "usually|normally|typically|generally|ordinarily, as a rule, most of the time, in most cases",
        Level.MANY: "often|frequently|commonly",
        Level.SOME: "sometimes|occasionally, at times, from time to time, in some cases, on occasion",
        Level.ANY: "ever",
        Level.FEW: "rarely|seldom|infrequently, hardly|scarcely ever, almost never",
        Level.NONE: "never, at no time",
    },
    "degree": {
        Level.ALL: "fully|completely|entirely|wholly|totally, in full",
        Level.MOST: "mostly|largely|mainly",
        Level.SOME: "partly|partially, in part",
    },
    "certainty": {
        Level.ALL: "certainly|definitely|undoubtedly",
        Level.MOST: "probably, most likely",
        Level.SOME: "possibly|perhaps|maybe",
    },
}
_IDLE = ("", Level.ANY)
"""The sense of set phrases in which such a word counts nothing."""
_QUANTIFIERS = PhraseTable(
    {(scale, level): patterns for scale, levels in _SCALES.items() for level, patterns in levels.items()}
    | {
        _IDLE: "at all|most, after|above all, first|most of all, each other, all right|but|over, "
        "no longer|matter|doubt, how|as|too many|often|few, the most, "
        "no more|less|fewer|later|earlier, if any, any more|longer"
    }
)
_RESTRICTING = PhraseTable(
    {
        True: "only|solely|exclusively, nothing but",
        False: "not only, only if|when|where|after|once, if only, the|an|his|her|its|their|my|our|your|'s only",
    }
)
RESTRICTIVE_IN_SENSE = word_set(
    "alone but confine except exclusive just limit mere merely only purely restrict simply single sole"
)
_CONNECTIVES = PhraseTable({"and": "and|&, as well as", "or": "or", "nor": "nor", "and/or": "and/or, and / or, and or"})


def find_quantifiers(tokens: Sequence[Token]) -> Iterator[Quantifier]:
    for words, (scale, level) in _QUANTIFIERS.find(tokens):
        last = tokens[words[-1]]
        target = next((tokens[word].head for word in words if tokens[word].head not in words), words[-1])
        if scale == "things":
            following = range(words[-1] + 1, min(words[-1] + 7, len(tokens)))
            if last.norm == "of":
                target = next((index for index in following if tokens[index].head == words[-1]), target)
            # Not "most useful", "both … and", "some 300" or "every 4 hours".
            is_adverb = last.dep in ("advmod", "preconj", "quantmod", "intj", "neg") and last.norm != "all"
            is_rate = last.norm in ("every", "some") and norm_at(tokens, words[-1] + 1)[:1].isdigit()
            if is_adverb or is_rate or norm_at(tokens, words[-1] + 1) in ("-", ".", ",", ""):
                continue
        if scale:
            yield Quantifier(words, scale, level, target)


def find_restrictions(tokens: Sequence[Token]) -> list[tuple[int, ...]]:
    """Each "only", but not those of "not only", "only if" and "the only"."""
    return [words for words, restricts in _RESTRICTING.find(tokens) if restricts]


def find_connectives(tokens: Sequence[Token]) -> Iterator[tuple[tuple[int, ...], str]]:
    """Each "and", "or", "nor" and "and/or" that joins two things, unlike those of "or more" and "or not"."""
    for words, name in _CONNECTIVES.find(tokens):
        following = norm_at(tokens, words[-1] + 1)
        if following not in ("not", "more", "less", "so", "later", "earlier", "both", "") and words[0]:
            is_inclusive = name == "or" and any(
                (norm_at(tokens, index), norm_at(tokens, index + 1)) == ("or", "both")
                for index in range(words[-1] + 1, words[-1] + 7)
            )
            yield words, "and/or" if is_inclusive else name

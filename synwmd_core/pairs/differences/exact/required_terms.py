"""Between two languages: a term of the glossary in A, the source, requires its counterpart in B.

B may inflect the term, or build it into a longer word. Where it cannot be told whether B has the term, or whether the
line has one for B's language at all, the finding is ambiguous.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.exact.carried import fixed_words
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import UNSPACED, Glossary, Mention, Term
from synwmd_core.pairs.differences.sides import Sides
from synwmd_core.text.encoder_input import stem_of
from synwmd_core.text.frequencies import lead_of, zipf_in_detail
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse

_ACCENT = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile(r"[\s'’/-]+")
_JAPANESE_ENDING = re.compile("(?<=[\u30a0-\u9fff])[\u3040-\u309f]+$")
_PARTICLES = ("svp", "compound:prt")
"""The labels of a verb's part that stands apart, as in "melden Sie sich an"."""
_SHORTEST_PART = 4
"""Of a compound. Fewer letters before a term are a prefix, which makes another word: "Mieter", "Vermieter"."""
_LEAD = 0.5
"""On the Zipf scale: a term without a code is of the language in which it is three times as common."""
_MOST_NAMED = 3


class _Answer(IntEnum):
    NO = 0
    PERHAPS = 1
    YES = 2


def _folded(text: str) -> str:
    """Without case, accents and punctuation, so that "Häuser" holds "Haus"."""
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold())))
    return "".join(character for character in plain if unicodedata.category(character)[0] in "LMN")


def _scripts(text: str) -> set[str]:
    """Chinese, Japanese and Korean count as one, since a text mixes their letters."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text))
    return {"CJK" if UNSPACED.match(letter) else unicodedata.name(letter, "?").split()[0] for letter in letters}


class _Translation:
    """The words of B, but for those that are ``left_out``."""

    def __init__(self, parse: Parse, left_out: set[int]) -> None:
        self.language = parse.language
        tokens = [token for index, token in enumerate(parse.tokens) if token.is_word and index not in left_out]
        self.words = [_folded(token.text) for token in tokens]
        self.letters = "".join(self.words)
        forms = [form for token in tokens for form in (token.text, token.lemma) if form]
        forms += [token.text + parse.tokens[token.head].lemma for token in tokens if token.dep in _PARTICLES]
        self.stems = set(map(self._stem, forms))

    def _stem(self, word: str) -> str:
        return _folded(stem_of(word.casefold(), self.language))

    def has_any(self, terms: Iterable[str]) -> _Answer:
        return max(map(self._has, terms), default=_Answer.NO)

    def _has(self, term: str) -> _Answer:
        """A term of several words needs each but the short ones, in any order."""
        words = [word for word in _BETWEEN_WORDS.split(term) if _folded(word)]
        telling = [word for word in words if len(word) >= _SHORTEST_PART or UNSPACED.search(word)]
        return min(map(self._has_word, telling or words), default=_Answer.PERHAPS)

    def _has_word(self, word: str) -> _Answer:
        letters = _folded(word)
        if UNSPACED.search(word):
            if _JAPANESE_ENDING.sub("", letters) in self.letters:
                return _Answer.YES
            size = max(2, math.ceil(len(letters) / 2))
        else:
            if self._stem(word) in self.stems or any(_is_part_of(letters, own) for own in self.words):
                return _Answer.YES
            size = max(3, math.ceil(0.6 * len(letters)))
        pieces = [letters[start : start + size] for start in range(max(1, len(letters) - size + 1))]
        return _Answer.PERHAPS if any(piece in self.letters for piece in pieces) else _Answer.NO


def _is_part_of(term: str, word: str) -> bool:
    return len(term) >= _SHORTEST_PART and (word.startswith(term) or term in word[_SHORTEST_PART:])


def _is_of_target(term: Term, source: Parse, target: Parse) -> _Answer:
    """Whether the term is one for B's language. A line of synonyms in A's language has none, and requires nothing."""
    if term.language:
        return _Answer.YES if term.language == target.language.code else _Answer.NO
    if term.is_kept:
        return _Answer.YES
    scripts = _scripts(term.text)
    if not scripts <= _scripts(source.text):
        return _Answer.YES if scripts <= _scripts(target.text) else _Answer.NO
    return _by_frequency(_BETWEEN_WORDS.split(term.text), source.language, target.language)


def _by_frequency(words: Sequence[str], source: Language, target: Language) -> _Answer:
    # Two letters spell a word in almost any language.
    words = [word for word in words if len(word) > 2]
    if sum(lead_of(word, target, source, in_detail=True) for word in words) >= _LEAD:
        return _Answer.YES
    return _Answer.NO if all(zipf_in_detail(word, source) for word in words) else _Answer.PERHAPS


def required_terms(sides: Sides, glossary: Glossary) -> Iterator[Finding]:
    side = sides.pair.first_given
    source, target = sides.cues[side].parse, sides.cues[1 - side].parse
    of_source = glossary.in_language(source.language)
    whole = list(of_source.mentions(source.tokens, in_any_form=True))
    taken = {word for mention in whole for word in mention.words}
    inner = [mention for mention in of_source.inside_words(source) if mention.words[0] not in taken]
    in_target = list(glossary.in_language(target.language).mentions(target.tokens))
    fixed, fixed_in_target = fixed_words(source), fixed_words(target)
    translation = _Translation(target, left_out=fixed_in_target)
    for mention in whole + inner:
        if fixed.isdisjoint(mention.words) and sides.is_free(side, mention.words):
            wanted = _counterparts(mention, glossary, source, target)
            others = {word for other in in_target if other.groups.isdisjoint(mention.groups) for word in other.words}
            found = _Translation(target, left_out=others | fixed_in_target).has_any(wanted)
            if found is _Answer.NO and translation.has_any(wanted) is _Answer.YES:
                # Only inside another line's term: "Konto" in "Benutzerkonto".
                found = _Answer.PERHAPS
            if wanted and found is not _Answer.YES:
                is_certain = found is _Answer.NO and _Answer.YES in wanted.values() and mention not in inner
                yield _missing(sides, mention, list(wanted), is_certain=is_certain)


def _counterparts(mention: Mention, glossary: Glossary, source: Parse, target: Parse) -> dict[str, _Answer]:
    """The terms that B may use for it, each with whether it is surely of B's language."""
    languages = source.language, target.language
    terms = [term for group in sorted(mention.groups) for term in glossary.terms_of(group, languages)]
    others = [term for term in terms if term.key != mention.term or term.is_kept or term.language]
    answers = ((term.text, _is_of_target(term, source, target)) for term in others)
    return {text: answer for text, answer in answers if answer is not _Answer.NO}


def _missing(sides: Sides, mention: Mention, wanted: Sequence[str], *, is_certain: bool) -> Finding:
    side = sides.pair.first_given
    a, b = in_order(side, mention.words, ())
    terms = " or ".join(f"“{term}”" for term in wanted[:_MOST_NAMED])
    lacks = "B does not have it" if is_certain else "it is not clear that B follows that"
    reason = f"Your glossary requires {terms} for {sides.quote(side, mention.words)}, and {lacks}"
    # A term may hold braces, so this reason cannot serve as a template.
    return sides.exact("replaced", "different" if is_certain else "ambiguous", a, b)._replace(reason=reason)

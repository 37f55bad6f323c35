"""Between two languages: what must carry over unchanged, and what must not."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.words import zipf

_FIXED = re.compile(
    r"(?P<address>(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]{0,2000}[/0-9A-Za-z]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){1,8})"
    r"|(?P<tag></?[A-Za-z]\w{0,40}(?=[ />]))"
    r"|(?P<placeholder>\$?\{\{? ?[\w.]{0,80}(?: ?[:!|][^{}]{1,40})? ?\}\}?"
    r"|\{\w{1,80}(?=, ?(?:plural|select|number|date))"
    r"|(?<!\d)%(?:\(\w{1,80}\)|\d\$)?[-+0#]?\d{0,3}(?:\.\d)?l{0,2}[sdifu@](?![a-z])|(?<![\w%])%\d(?![\d$.,])|\$[a-z]\w{1,80})",
    re.ASCII,
)
_BRANCHES = re.compile(r", ?(?:plural|select)")
_SHORTEST_RUN = 4
_LEAD = 1.0
_LEAD_OF_A_RUN = 4.0
"""On the Zipf scale: the words are 10, or 10,000, times as likely in one of the two languages."""
_RARE = 3.0
"""On the Zipf scale. All rarer words count as this rare."""


class _Fixed(NamedTuple):
    """A placeholder, a tag or an address."""

    kind: str
    text: str
    words: tuple[int, ...]


def _fixed(cues: Cues) -> list[_Fixed]:
    """All that must carry over. It is read from the text as typed, since cleaning spaces signs out."""
    text = cues.parse.text
    found = []
    for match in _FIXED.finditer(text):
        start, end = match.span()
        # The branches of an ICU message stand in braces too, and are to be translated.
        is_branch = match[0][0] == "{" and _BRANCHES.search(text, 0, start) and text[start - 1] in " 0123456789"
        words = tuple(i for i, token in enumerate(cues.tokens) if token.start < end and start < token.end)
        if words and not is_branch:
            found.append(_Fixed(str(match.lastgroup), match[0], words))
    return found


def carried_over(sides: Sides) -> Iterator[Finding]:
    """Placeholders, tags and addresses that changed, or that only one side has."""
    left, right = _fixed(sides.cues[0]), _fixed(sides.cues[1])
    take_pairs(left, right, lambda x, y: x.text == y.text)
    # These texts may hold braces, so their reasons cannot serve as templates.
    for one, other in take_pairs(left, right, lambda x, y: x.kind == y.kind):
        in_a, in_b = sides.pair.as_given(_shown(one), _shown(other))
        found = sides.exact("replaced", "conflict", one.words, other.words)
        yield found._replace(reason=f"The {one.kind} {in_a} must carry over unchanged, and B has {in_b}")
    for side, unpaired in enumerate((left, right)):
        for fixed in unpaired:
            a, b = in_order(side, fixed.words, ())
            found = sides.exact("replaced", SAYS_MORE[side], a, b)
            yield found._replace(reason=f"Only {sides.label(side)} has the {fixed.kind} {_shown(fixed)}")


def _shown(fixed: _Fixed) -> str:
    closing = ">" if fixed.kind == "tag" else ""
    return f"“{fixed.text[:80]}{closing}”"


def _lead(sides: Sides, words: Sequence[str]) -> float:
    """How much likelier the words are in the first side's language."""
    first, second = (cues.parse.language for cues in sides.cues)
    return sum(max(_RARE, zipf(word, first)) - max(_RARE, zipf(word, second)) for word in words)


def untranslated(sides: Sides) -> Iterator[Finding]:
    """The same words on both sides, where they belong to one language. Names, codes and loan words may stay."""
    fixed_words = [{word for fixed in _fixed(cues) for word in fixed.words} for cues in sides.cues]
    letters_a, letters_b = (list(filter(str.isalnum, cues.parse.text.casefold())) for cues in sides.cues)
    if letters_a == letters_b:
        yield from _whole_text(sides, fixed_words)
    else:
        yield from _shared_runs(sides, fixed_words[0])


def _whole_text(sides: Sides, fixed_words: Sequence[set[int]]) -> Iterator[Finding]:
    names_a, names_b = ({token.text for token in tokens if token.pos == "PROPN"} for tokens in sides.tokens)
    names = names_a & names_b
    # A side that is cut by another script's rules has no true words, so both are tried.
    leads = []
    for side, tokens in enumerate(sides.tokens):
        words = [
            token.norm
            for index, token in enumerate(tokens)
            if token.text.isalpha() and token.text not in names and index not in fixed_words[side]
        ]
        leads.append(_lead(sides, words))
    lead = max(leads, key=abs)
    if abs(lead) >= _LEAD:
        yield _left_as_it_was(sides, range(len(sides.tokens[0])), range(len(sides.tokens[1])), lead)


def _shared_runs(sides: Sides, fixed_words: set[int]) -> Iterator[Finding]:
    norms_a, norms_b = ([token.norm for token in tokens] for tokens in sides.tokens)
    for start_a, start_b, size in SequenceMatcher(a=norms_a, b=norms_b, autojunk=False).get_matching_blocks():
        a, b = range(start_a, start_a + size), range(start_b, start_b + size)
        run = [sides.tokens[0][word].text for word in a if word not in fixed_words]
        plain = [text for text in run if text.isalpha() and not text.istitle() and not text.isupper()]
        if len(plain) < max(_SHORTEST_RUN, len(run) / 2):
            continue
        lead = _lead(sides, plain)
        if abs(lead) >= _LEAD_OF_A_RUN:
            yield _left_as_it_was(sides, a, b, lead)


def _left_as_it_was(sides: Sides, a: Sequence[int], b: Sequence[int], lead: float) -> Finding:
    source, target = (1, 0) if lead < 0 else (0, 1)
    language = sides.cues[source].parse.language.title
    reason = f"{sides.label(target)} leaves {sides.field(target)} untranslated, in {language}"
    return sides.exact("untranslated", "different", a, b, reason=reason)

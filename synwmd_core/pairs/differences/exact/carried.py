"""Between two languages: what must carry over unchanged, and what must not."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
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
_LEAD, _LEAD_OF_A_RUN = 1.0, 4.0
"""On the Zipf scale: the words are 10, or 10,000, times as likely in one of the two languages."""
_RARE = 3.0


class _Fixed(NamedTuple):
    kind: str
    text: str
    words: tuple[int, ...]


def _fixed(cues: Cues) -> list[_Fixed]:
    """Read as typed, since cleaning spaces signs out."""
    text, found = cues.parse.text, []
    for match in _FIXED.finditer(text):
        start, end = match.span()
        # The branches of an ICU message stand in braces too, and are to be translated.
        is_branch = match[0][0] == "{" and _BRANCHES.search(text, 0, start) and text[start - 1] in " 0123456789"
        words = tuple(i for i, token in enumerate(cues.tokens) if token.start < end and start < token.end)
        found += [_Fixed(str(match.lastgroup), match[0], words)] * bool(words and not is_branch)
    return found


def carried_over(sides: Sides) -> Iterator[Finding]:
    """Placeholders, tags and addresses."""
    left, right = map(_fixed, sides.cues)
    take_pairs(left, right, lambda x, y: x.text == y.text)
    for x, y in take_pairs(left, right, lambda x, y: x.kind == y.kind):
        in_a, in_b = sides.pair.as_given(_shown(x), _shown(y))
        found = sides.exact("replaced", "conflict", x.words, y.words)
        yield found._replace(reason=f"The {x.kind} {in_a} must carry over unchanged, and B has {in_b}")
    for side, own in enumerate((left, right)):
        for x in own:
            found = sides.exact("replaced", SAYS_MORE[side], *in_order(side, x.words, ()))
            yield found._replace(reason=f"Only {sides.label(side)} has the {x.kind} {_shown(x)}")


def _shown(fixed: _Fixed) -> str:
    return f"“{fixed.text[:80]}{'>' * (fixed.kind == 'tag')}”"


def _lead(sides: Sides, words: Sequence[str]) -> float:
    """How much likelier the words are in the first side's language."""
    first, second = (cues.parse.language for cues in sides.cues)
    return sum(max(_RARE, zipf(word, first)) - max(_RARE, zipf(word, second)) for word in words)


def untranslated(sides: Sides) -> Iterator[Finding]:
    """The same words on both sides, where they belong to one language. Names, codes and loan words may stay."""
    fixed = [{word for x in _fixed(cues) for word in x.words} for cues in sides.cues]
    if len({tuple(filter(str.isalnum, cues.parse.text.casefold())) for cues in sides.cues}) == 1:
        a, b = (range(len(tokens)) for tokens in sides.tokens)
        names = {x.text for x in sides.tokens[0] if x.pos == "PROPN"} & {
            x.text for x in sides.tokens[1] if x.pos == "PROPN"
        }
        # A side that is cut by another script's rules has no true words.
        words = [
            [x.norm for i, x in enumerate(own) if x.text.isalpha() and x.text not in names and i not in fixed[side]]
            for side, own in enumerate(sides.tokens)
        ]
        if abs(lead := max((_lead(sides, own) for own in words), key=abs)) >= _LEAD:
            yield _left_as_it_was(sides, a, b, lead)
        return
    first, second = ([token.norm for token in tokens] for tokens in sides.tokens)
    for i, j, size in SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks():
        run = [x.text for word, x in enumerate(sides.tokens[0][i : i + size], i) if word not in fixed[0]]
        plain = [text for text in run if text.isalpha() and not text.istitle() and not text.isupper()]
        if len(plain) >= max(_SHORTEST_RUN, len(run) / 2) and abs(lead := _lead(sides, plain)) >= _LEAD_OF_A_RUN:
            yield _left_as_it_was(sides, range(i, i + size), range(j, j + size), lead)


def _left_as_it_was(sides: Sides, a: Sequence[int], b: Sequence[int], lead: float) -> Finding:
    source = int(lead < 0)
    language, words = sides.cues[source].parse.language.title, sides.label(1 - source)
    reason = f"{words} leaves {{{words.lower()}}} untranslated, in {language}"
    return sides.exact("untranslated", "different", a, b, reason)

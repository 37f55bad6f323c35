"""An answer's Markdown and citation marks, which claim nothing."""

import re

_CITED = r"(?:\^|[^\W\d]{1,12}[ _:-]{0,2})?\d{1,3}"
_MARKUP = re.compile(
    rf" ?\[{_CITED}(?:(?:[,;–-]) ?{_CITED}){{0,20}}\](?:\([^()\s]{{1,500}}\))?| ?【[^【】\s]{{1,40}}】"
    r"|\[(?=[^\[\]\n]{1,300}\]\([^()\s]{1,500}\))|\]\([^()\s]{1,500}\)"
    r"|^ {0,3}```\w{0,20}|\*\*|__|(?<!`)`(?!`)|(?<![\w*])[*_](?=\w[^*_\n]{0,200}[*_](?!\w))|(?<=\S)[*_](?![\w*])|^>",
    re.MULTILINE,
)
_UNSEEN = "\u2060"
"""Cleaning drops this character, so offsets stay those of the answer as given."""


def without_markup(text: str) -> str:
    """The text with its markup blanked, so that its length stays.

    Only a number, or one word with a number, is a citation mark: no claim fits in one.
    """
    return _MARKUP.sub(_blank, text)


def fenced(text: str) -> list[range]:
    """The blocks of code."""
    fences = [found.start() for found in re.finditer("^ {0,3}```", text, re.MULTILINE)]
    return [range(*ends) for ends in zip(fences[::2], fences[1::2], strict=False)]


def _blank(found: re.Match[str]) -> str:
    """Spaces, unless they would part a word from its punctuation."""
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    follows_word = before.strip() and before not in ".!?:"
    precedes_punctuation = after.strip() and not after.isalnum()
    blank = _UNSEEN if follows_word and precedes_punctuation else " "
    return blank * len(found[0])

"""How charts name a word, and which words they show of a very long sentence."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from synwmd_core.figures.chart import MAX_LABEL, plot_text, shortened
from synwmd_core.pairs.explanation import Explanation, WordValues
from synwmd_core.text.tokens import Parse, Span

MAX_WORDS_SHOWN = 60
SHORT_WORDS = 14
"""Up to this many a side, charts open on single words."""


class ShownSentence(NamedTuple):
    """One sentence of an explanation. ``chosen`` is the id of the word that the reader picked, or empty."""

    name: str
    parse: Parse
    values: WordValues
    chosen: str = ""
    limit: int = MAX_WORDS_SHOWN

    @property
    def title(self) -> str:
        return f"Sentence {self.name.upper()}"

    def id_of(self, word: int) -> str:
        return f"{self.name}{word}"

    def is_chosen(self, word: int) -> bool:
        return self.id_of(word) == self.chosen

    def text(self, word: int) -> str:
        return self.parse.tokens[word].text

    def label(self, word: int, limit: int = MAX_LABEL) -> str:
        """For Plotly. The chosen word is marked by more than colour."""
        text = plot_text(self.text(word), limit)
        return f"<b>▸ {text}</b>" if self.is_chosen(word) else text

    def words_in(self, span: Span | None) -> list[int]:
        """The tokens that lie in this stretch of the text, wholly or in part."""
        start, end = span or (0, 0)
        return [word for word, token in enumerate(self.parse.tokens) if token.start < end and start < token.end]

    def stretch(self, words: range) -> str:
        """The text of these tokens as it was typed, on one line."""
        first, last = self.parse.tokens[words[0]], self.parse.tokens[words[-1]]
        return " ".join(self.parse.text[first.start : last.end].split())

    def browser_tokens(self, words: range) -> list[tuple[str, str, bool]]:
        """For the browser: each token's id, its text, and whether a space follows."""
        tokens = self.parse.tokens
        found = []
        for word in words:
            is_spaced = word + 1 < len(tokens) and tokens[word].end != tokens[word + 1].start
            found.append((self.id_of(word), shortened(tokens[word].text), is_spaced))
        return found

    def shown(self, sizes: dict[int, float] | None = None) -> list[int]:
        """The words that take part, in reading order; of too many, the heaviest and the chosen one."""
        size_of = sizes or dict(zip(self.values.words, self.values.flows, strict=True))
        ranked = sorted(self.values.words, key=lambda word: (not self.is_chosen(word), -abs(size_of[word])))
        return sorted(ranked[: self.limit])


def sides(
    explanation: Explanation, chosen: str = "", limit: int = MAX_WORDS_SHOWN
) -> tuple[ShownSentence, ShownSentence]:
    return (
        ShownSentence("a", explanation.a, explanation.match.a, chosen=chosen, limit=limit),
        ShownSentence("b", explanation.b, explanation.match.b, chosen=chosen, limit=limit),
    )


def word_count(explanation: Explanation) -> int:
    """How many words take part in the score, on the longer side."""
    return max(len(explanation.match.a.words), len(explanation.match.b.words))


def is_long(explanation: Explanation) -> bool:
    return word_count(explanation) > SHORT_WORDS


def changed_words(explanation: Explanation) -> list[tuple[list[int], list[int]]]:
    """The tokens in A and in B of each change of meaning, heaviest first.

    Where the meaning was not checked, the contrasts that the score warns of stand in.
    """
    if explanation.meaning is None:
        return [(list(notice.a), list(notice.b)) for notice in explanation.contrasts]
    a, b = sides(explanation)
    return [(a.words_in(change.a), b.words_in(change.b)) for change in explanation.meaning.material]


def telling_words(explanation: Explanation) -> tuple[list[list[int]], list[list[int]]]:
    """For A and for B, the words that make each change: of "within thirty days", only "thirty"."""
    of_a, of_b = [], []
    for in_a, in_b in changed_words(explanation):
        texts_a = [explanation.a.tokens[word].norm for word in in_a]
        texts_b = [explanation.b.tokens[word].norm for word in in_b]
        alike = [(in_a[i], in_b[j]) for i, j in _alike(texts_a, texts_b)]
        # A change may have taken in words whose counterparts stand outside it.
        leaving = [(i, j) for i, j in explanation.alignment if (i in in_a) != (j in in_b)]
        of_a.append(_telling(in_a, {i for i, _ in alike}, {i for i, _ in leaving}))
        of_b.append(_telling(in_b, {j for _, j in alike}, {j for _, j in leaving}))
    return of_a, of_b


def _alike(texts_a: list[str], texts_b: list[str]) -> list[tuple[int, int]]:
    """The places of the words that neither differ nor moved. Of two that swap, both moved."""
    if sorted(texts_a) == sorted(texts_b):
        return [(place, place) for place, text in enumerate(texts_a) if text == texts_b[place]]
    blocks = Levenshtein.editops(texts_a, texts_b).as_matching_blocks()
    return [(i + step, j + step) for i, j, size in blocks for step in range(size)]


def _telling(words: list[int], alike: Collection[int], leaving: Collection[int]) -> list[int]:
    """Where no word is this side's own, as beside a "not" of the other side, all that stay in the change stand in."""
    staying = [word for word in words if word not in leaving]
    differing = [word for word in words if word not in alike]
    return [word for word in staying if word not in alike] or staying or differing or words


def change_in_words(explanation: Explanation) -> str:
    """What a chart may say of the words that it marks: never more than the verdict does."""
    is_sure = explanation.meaning is not None and explanation.meaning.is_changed
    return "the meaning changes" if is_sure else "the meaning may change"


def changed_ids(explanation: Explanation) -> list[str]:
    a, b = sides(explanation)
    ids: list[str] = []
    for in_a, in_b in changed_words(explanation):
        ids += map(a.id_of, in_a)
        ids += map(b.id_of, in_b)
    return ids


def find_word(explanation: Explanation, word_id: str) -> tuple[ShownSentence, int] | None:
    """The word that an id such as "a3" names, if there is one."""
    if not re.fullmatch(r"[ab](0|[1-9][0-9]{0,4})", word_id):
        return None
    a, b = sides(explanation, chosen=word_id)
    side = a if word_id.startswith("a") else b
    word = int(word_id[1:])
    return (side, word) if word < len(side.parse.tokens) else None


def cut_note(*shown: ShownSentence) -> str:
    is_cut = any(len(side.values.words) > side.limit for side in shown)
    return f"Only the {shown[0].limit} heaviest words of a sentence are drawn." if is_cut else ""

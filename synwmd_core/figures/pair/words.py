"""How charts name a word, and which words they show of a very long sentence."""

import re
from typing import NamedTuple

from synwmd_core.explanation import Explanation, WordValues
from synwmd_core.figures.chart import MAX_LABEL, plot_text
from synwmd_core.text.tokens import Parse

MAX_WORDS_SHOWN = 60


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

    def shown(self, sizes: dict[int, float] | None = None) -> list[int]:
        """The words that take part, in reading order; of too many, the heaviest and the chosen one."""
        size_of = sizes or dict(zip(self.values.words, self.values.flows, strict=True))
        ranked = sorted(self.values.words, key=lambda word: (not self.is_chosen(word), -abs(size_of[word])))
        return sorted(ranked[: self.limit])


def sides(
    explanation: Explanation, chosen: str = "", limit: int = MAX_WORDS_SHOWN
) -> tuple[ShownSentence, ShownSentence]:
    return (
        ShownSentence("a", explanation.a, explanation.match.a, chosen, limit),
        ShownSentence("b", explanation.b, explanation.match.b, chosen, limit),
    )


def find_word(explanation: Explanation, word_id: str) -> tuple[ShownSentence, int] | None:
    """The word that an id such as "a3" names, if there is one."""
    if not re.fullmatch(r"[ab](0|[1-9][0-9]{0,4})", word_id):
        return None
    side, word = sides(explanation, word_id)["ab".index(word_id[0])], int(word_id[1:])
    return (side, word) if word < len(side.parse.tokens) else None


def cut_note(*shown: ShownSentence) -> str:
    is_cut = any(len(side.values.words) > side.limit for side in shown)
    return f"Only the {shown[0].limit} heaviest words of a sentence are drawn." if is_cut else ""

"""Which tokens of a pair are unchanged, which moved, and which differ."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import Finding, tokens_in
from synwmd_core.pairs.differences.order import Phrase, out_of_order
from synwmd_core.pairs.differences.quoting import whole_words
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.words import zipf

_Forms = Sequence[set[str]]
"""For each token of a side, the spellings that count as the same word."""

_WORD_OF_ITS_OWN = 5.3
"""On the Zipf scale: once in five thousand words."""
_POOR = 0.5
"""The cosine under which a link is no sign of a translation."""


class Wording:
    """The edits of a pair, token by token. ``phrases.py`` groups them into the differences that a reader sees.

    Attributes:
        changes: What the exact rules found to differ, or to be ambiguous.
        equalities: What is written otherwise, but certainly says the same, as "1 g" and "1000 mg" do.
        kept: The links between tokens that are spelt the same or, between languages, that seem to translate each other.
        moves: The phrases among those links that stand elsewhere. Empty between languages.
        differing: For each side, the tokens that are in none of the above.
    """

    def __init__(self, pair: AlignedPair, findings: Iterable[Finding]) -> None:
        self.pair = pair
        forms_a, forms_b = _forms(pair.cues[0].parse), _forms(pair.cues[1].parse)
        exact = [found for found in sorted(findings) if found.strength == "exact"]
        exact = [found for found in exact if not _is_spelt_alike(found, forms_a, forms_b)]
        self.changes = [found for found in exact if found.is_change]
        self.equalities = [found for found in exact if found.is_equal]
        settled = tokens_in(exact)
        for side in (0, 1):
            settled[side].update(_ignored_marks(pair, side))
        self.kept: list[IndexPair]
        self.moves: list[Phrase] = []
        if pair.is_across:
            self.kept = [
                (i, j)
                for i, j, _ in pair.all_links
                if i not in settled[0] and j not in settled[1] and pair.cosines[i, j] >= _POOR
            ]
        else:
            self.kept = sorted(_same_words(pair, forms_a, forms_b, settled).items())
            self.moves = _moves(self.kept, self.equalities)
            self.equalities += _typed_otherwise(pair, self.kept)
        self.differing = [
            set(range(len(pair.tokens[side]))) - settled[side] - {link[side] for link in self.kept} for side in (0, 1)
        ]

    @property
    def is_certainly_the_same(self) -> bool:
        """Whether nothing is left for a model to judge."""
        if self.changes or self.moves or any(self.differing):
            return False
        tokens_a, tokens_b = self.pair.tokens
        return not self.pair.is_across or all(tokens_a[i].norm == tokens_b[j].norm for i, j in self.kept)

    def edited(self, side: int) -> set[int]:
        """The tokens that differ or moved. Between languages that is all of them."""
        phrases = [self.kept] if self.pair.is_across else self.moves
        return self.differing[side] | {link[side] for phrase in phrases for link in phrase}


def _forms(parse: Parse) -> _Forms:
    """Case counts, but not that of the letter which opens a sentence."""
    forms = []
    opens_a_sentence = True
    for token, (start, end) in zip(parse.tokens, parse.spans, strict=True):
        form = parse.cleaned[start:end]
        # The "ca" of "can't" is "can", but the "did" of "didn't" is not "do".
        is_contracted = form.lower() != token.norm and not (form.isalpha() and zipf(form.lower()) > _WORD_OF_ITS_OWN)
        if is_contracted:
            forms.append({token.norm})
        elif opens_a_sentence:
            forms.append({form, form[:1].swapcase() + form[1:]})
        else:
            forms.append({form})
        opens_a_sentence = token.norm in ".!?:" or (opens_a_sentence and not token.is_word)
    return forms


def _is_spelt_alike(found: Finding, forms_a: _Forms, forms_b: _Forms) -> bool:
    """Whether a rule only confirms that the same words say the same."""
    if found.effect != "equal" or len(found.a) != len(found.b):
        return False
    return all(forms_a[i] & forms_b[j] for i, j in zip(found.a, found.b, strict=True))


def _ignored_marks(pair: AlignedPair, side: int) -> Iterator[int]:
    tokens, others = pair.tokens[side], pair.tokens[1 - side]
    if pair.is_across:
        # Punctuation follows each language's own rules, but a question must stay a question.
        other_asks = any(token.norm == "?" for token in others)
        yield from (i for i, token in enumerate(tokens) if not token.is_word and (token.norm != "?" or other_asks))
    elif tokens[-1].norm == "." and others[-1].norm != "." and pair.cues[1 - side].parse.cleaned[-1] == ".":
        # Both texts end in a full stop, but that of "1 g." stays with the g.
        yield len(tokens) - 1


def _same_words(
    pair: AlignedPair, forms_a: _Forms, forms_b: _Forms, settled: tuple[set[int], set[int]]
) -> dict[int, int]:
    """From side 0 to side 1, the tokens that are spelt the same, and are linked or stand next to two such tokens."""
    same: dict[int, int] = {}
    taken_a, taken_b = set(settled[0]), set(settled[1])

    def join(i: int, j: int) -> bool:
        exist = 0 <= i < len(forms_a) and 0 <= j < len(forms_b)
        if not exist or i in taken_a or j in taken_b or forms_a[i].isdisjoint(forms_b[j]):
            return False
        same[i] = j
        taken_a.add(i)
        taken_b.add(j)
        return True

    for link in sorted(pair.all_links, key=lambda link: -link.confidence):
        join(link.a, link.b)
    before_the_starts, after_the_ends = (-1, -1), (len(forms_a), len(forms_b))
    for i, j in [before_the_starts, *same.items(), after_the_ends]:
        for step in (-1, 1):
            distance = step
            while join(i + distance, j + distance):
                distance += step
    return same


def linked_phrases(links: Iterable[IndexPair]) -> list[Phrase]:
    """Groups of links whose tokens follow one another on both sides."""
    phrases: list[Phrase] = []
    for i, j in sorted(links):
        if phrases and phrases[-1][-1] == (i - 1, j - 1):
            phrases[-1] += ((i, j),)
        else:
            phrases.append(((i, j),))
    return phrases


def _moves(kept: Sequence[IndexPair], equalities: Sequence[Finding]) -> list[Phrase]:
    """Equal values count too, or two of them could trade places unseen."""
    of_values = [(found.a[0], found.b[0]) for found in equalities if found.a and found.b]
    return out_of_order(linked_phrases([*kept, *of_values]))


def _typed_otherwise(pair: AlignedPair, same: Sequence[IndexPair]) -> Iterator[Finding]:
    """One word that was typed with other letters: a contraction, or with a footnote's number."""
    differing = [(i, j) for i, j in same if _letters(pair.tokens[0][i]) != _letters(pair.tokens[1][j])]
    whole_a = whole_words(pair.cues[0].parse, [i for i, _ in differing])
    whole_b = whole_words(pair.cues[1].parse, [j for _, j in differing])
    for phrase in linked_phrases((i, j) for i, j in same if i in whole_a or j in whole_b):
        a, b = zip(*phrase, strict=True)
        in_a, in_b = pair.quotes(a, b)
        yield Finding("replaced", "equal", a, b, reason=f"{in_a} and {in_b} say the same", strength="exact")


def _letters(token: Token) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", token.text))).casefold()

"""A source, read once, and the parts of it that bear on a claim."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain

import numpy as np

from synwmd_core.documents.answers.records import Given, SourceExcerpt
from synwmd_core.documents.context.parents import is_head, own_parents
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import content_words
from synwmd_core.documents.readers.outline import Block, Outline
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Segment
from synwmd_core.documents.sentences.splitting import segments_of
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import unit_word_vectors
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.mapping import Mapper
from synwmd_core.text.languages.numerals import reader_for
from synwmd_core.text.languages.registry import discourse

GAP = "\n\n"
_SPACED_NUMBER = re.compile(r"(?<=\d[.,]) (?=\d)")
"""Text that was cut into tokens has "36, 000"."""
_MOST_SENTENCES = 3
_NEW_PART = 0.08
"""How much more of a claim a further sentence must cover."""
_LOOK_BACK = 3
_SENTENCES_AT_ONCE = 32
_BYTES_A_CHARACTER = 250


def with_heads(segment: Segment) -> str:
    """A cell says little without the heads of its row and its column."""
    heads = [parent.text for parent in own_parents(segment.block) if is_head(parent, segment.block)]
    return ", ".join(heads) + ": " * bool(heads) + segment.wording.text + "." * bool(heads)


class Source:
    def __init__(self, given: Given, scorer: Scorer, mapper: Mapper) -> None:
        self.language = scorer.languages[0]
        self.outline, self._starts = _outline_of(given, scorer)
        self.segments = segments_of(self.outline, self.language, "The source")
        self.texts = list(map(with_heads, self.segments))
        self.words = [WORD.findall(text.lower()) for text in self.texts]
        spellings = {*self.texts, *(_SPACED_NUMBER.sub("", text) for text in self.texts)}
        self.values = {x for text in spellings for one in reader_for(self.language.code).read(text) for x in one.values}
        self._ends: dict[Block, int] = {segment.block: index for index, segment in enumerate(self.segments)}
        self._prose = [index for index, segment in enumerate(self.segments) if not segment.is_exact]
        rows: list[Floats] = []
        self._lemmas: list[set[str]] = []
        texts = [self.texts[index] for index in self._prose]
        chunks = [texts[first : first + _SENTENCES_AT_ONCE] for first in range(0, len(texts), _SENTENCES_AT_ONCE)]
        with progress.task("Reading the source", len(texts), unit=" sentences") as advance:
            for sentence in chain.from_iterable(mapper(lambda own, chunk: own.analyse(chunk, 0), scorer, chunks)):
                rows.append(unit_word_vectors(sentence, content_words(sentence)).rows.astype(np.float32))
                self._lemmas.append({form for x in sentence.parse.tokens for form in (x.lemma, x.norm)})
                advance(1)
        self.lemmas = set[str]().union(*self._lemmas)
        self._firsts = [0, *accumulate(map(len, rows))][:-1]
        self._vectors = np.concatenate(rows) if rows else None

    def cover(self, claim: Sentence) -> Floats:
        """(words of the claim, sentences) From 0 to 1: how well each sentence has each word."""
        words = content_words(claim)
        cover = np.zeros((len(words), len(self.segments)))
        if self._vectors is not None:
            cosines = unit_word_vectors(claim, words).rows.astype(np.float32) @ self._vectors.T
            # In context, one word can look unlike itself.
            shared = np.array([[claim.parse.tokens[word].lemma in own for own in self._lemmas] for word in words])
            nearest = np.maximum(np.maximum.reduceat(cosines, self._firsts, axis=1), 0.5 + 0.5 * shared - ~shared)
            cover[:, self._prose] = np.clip((nearest - 0.2) / 0.8, 0, 1) ** 2
        return cover

    def nearest(self, cover: Floats) -> list[int]:
        """The few sentences that together have most of a claim. A word that many have counts for less."""
        weights = 1 / np.sqrt(1 + (cover > 0.9).sum(axis=1))
        found, covered = list[int](), np.zeros(len(cover))
        while len(found) < _MOST_SENTENCES:
            gains = weights @ np.maximum(cover - covered[:, None], 0) / weights.sum()
            if gains[best := int(gains.argmax())] < _NEW_PART and found:
                break
            found.append(best)
            covered = np.maximum(covered, cover[:, best])
        return found

    def with_context(self, members: Iterable[int]) -> set[int]:
        """With what governs each, and the sentences in which its pronoun may find its meaning."""
        found, pronouns = set(), discourse(self.language).pronouns
        for index in members:
            block = self.segments[index].block
            found |= {index, *(self._ends[x] for x in block.parents[-1:] if x in self._ends and not is_head(x, block))}
            for earlier in range(index - 1, max(-1, index - 1 - (_LOOK_BACK if pronouns else 1)), -1):
                is_open = not pronouns or not pronouns.isdisjoint(self.words[earlier + 1][:3])
                if not is_open or self._passage(earlier) != self._passage(index):
                    break
                found.add(earlier)
        return found

    def as_much_as_fits(self, cover: Floats, first: set[int], room: int, size_of: Callable[[str], int]) -> set[int]:
        """Further sentences by how much of the claim they and their neighbours have."""
        own = np.pad(cover.mean(axis=0) + 0.5 * np.isin(np.arange(cover.shape[1]), list(first)), 2)
        worth = np.convolve(own, [0.2, 0.5, 1, 0.5, 0.2], "valid")
        found, room = set(first), room - sum(size_of(self.texts[index]) for index in first)
        for index in np.argsort(-worth, kind="stable").tolist():
            if index not in found:
                if (room := room - size_of(self.texts[index])) < 0:
                    break
                found.add(index)
        return found

    def text_of(self, members: Iterable[int]) -> str:
        return " ".join(self.texts[index] for index in sorted(members))

    def _passage(self, index: int) -> int:
        return bisect_right(self._starts, self.segments[index].start) - 1

    def evidence(self, index: int) -> SourceExcerpt:
        segment, passage = self.segments[index], self._passage(index)
        start, end = (offset - self._starts[passage] for offset in segment.span)
        place = f"passage {passage + 1}" if self._starts[1:] else segment.block.where
        return SourceExcerpt(passage, start, end, self.outline.text[slice(*segment.span)], place)


def _outline_of(given: Given, scorer: Scorer) -> tuple[Outline, Sequence[int]]:
    """With where each passage starts. No sentence, list or heading reaches from one into the next."""
    if isinstance(given, Outline) and given.blocks:
        return given, [0]
    outline = given if isinstance(given, Outline) else Outline("Text A", GAP.join(given))
    passages = [outline.text] if isinstance(given, Outline) else given
    starts, blocks = [0, *accumulate(len(text) + len(GAP) for text in passages)][:-1], list[Block]()
    for text, start in zip(passages, starts, strict=True):
        moved: dict[Block, Block] = {}
        for block in plain_blocks(text, scorer.languages[0], outline.name) if text.strip() else ():
            parents = tuple(moved.get(parent, parent) for parent in block.parents)
            moved[block] = replace(block, start=block.start + start, parents=parents)
        blocks += moved.values()
    return outline._replace(blocks=tuple(blocks)), starts


_sources: BoundedCache[Hashable, Source] = BoundedCache(128 << 20, lambda x: _BYTES_A_CHARACTER * len(x.outline.text))


def source_of(given: Given, scorer: Scorer, mapper: Mapper) -> Source:
    """Many answers often share one."""
    return _sources.get_many([(given, scorer.settings.language)], lambda _: [Source(given, scorer, mapper)])[0]

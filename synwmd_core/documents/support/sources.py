"""A source, read once, and the parts of it that bear on a claim."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import accumulate, chain, groupby, zip_longest

import numpy as np

from synwmd_core.documents.context.parents import is_head, own_parents
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import content_words
from synwmd_core.documents.readers.outline import Block, Outline
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Segment
from synwmd_core.documents.sentences.analysis import analysed_in_chunks
from synwmd_core.documents.sentences.splitting import segments_of
from synwmd_core.documents.support.numbers import numbers_of
from synwmd_core.documents.support.records import GivenSource, SourceExcerpt
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import unit_word_vectors
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.caching import BoundedCache
from synwmd_core.support.mapping import Mapper
from synwmd_core.text.languages.registry import discourse

GAP = "\n\n"
_SPACED_NUMBER = re.compile(r"(?<=\d[.,]) (?=\d)")
"""Text that was cut into tokens has "36, 000"."""
_MOST_WORDS_OF_CODE = 50
_MOST_SENTENCES = 3
_PIECES_BETWEEN = 1
_NEW_PART = 0.08
"""How much more of a claim a further sentence must cover."""
_LOOK_BACK = 3
_UNRELATED_WORDS, _COSINE_RANGE = 0.2, 0.8
"""A word is covered from the first cosine upwards, and fully once the cosine is greater by the second."""
_FULLY_COVERED = 0.9
_NEAR_THE_NEAREST = 0.5
"""What one of the nearest sentences adds to its own worth, and so to that of its neighbours."""
_NEIGHBOURS = (0.2, 0.5, 1, 0.5, 0.2)
_BYTES_A_CHARACTER = 250
_CACHE_BYTES = 128 << 20


def with_heads(segment: Segment) -> str:
    """Its wording. A cell says little alone, so it comes with the heads of its row and its column."""
    heads = [parent.text for parent in own_parents(segment.block) if is_head(parent, segment.block)]
    if not heads:
        return segment.wording.text
    return f"{', '.join(heads)}: {segment.wording.text}."


def _content_vectors(sentence: Sentence) -> Floats:
    """Of one width in every sentence. A word that the embedding does not know is zero, and is found by its lemma."""
    return unit_word_vectors(sentence, content_words(sentence)).known_part.astype(np.float32)


class IndexedSource:
    """A source's sentences, with the words, values and vectors by which a claim finds them."""

    def __init__(self, given: GivenSource, scorer: Scorer, mapper: Mapper) -> None:
        self.language = scorer.languages[0]
        self.outline, self._passage_starts = _outline_of(given, scorer)
        self.segments = segments_of(self.outline, self.language, "The source")
        self.texts = [with_heads(segment) for segment in self.segments]
        self.words = [WORD.findall(text.lower()) for text in self.texts]
        self.word_count = sum(map(len, self.words))
        self.passages = self.passages_of(range(len(self.segments))) if isinstance(given, Outline) else list(given)
        """As the model reads them, if all fit."""
        texts = [*self.texts, *(segment.label for segment in self.segments)]
        spellings = dict.fromkeys([*texts, *(_SPACED_NUMBER.sub("", text) for text in texts)])
        numbers = (number for text in spellings for number in numbers_of(text, self.language))
        self.numbers = list({(own.values, own.units, own.is_clock): own for own in numbers}.values())
        self._last_sentences: dict[Block, int] = {segment.block: index for index, segment in enumerate(self.segments)}

        self._prose = [index for index, segment in enumerate(self.segments) if not segment.is_exact]
        self._code = [index for index, segment in enumerate(self.segments) if segment.is_exact]
        self._lemmas: list[set[str]] = []
        vectors: list[Floats] = []
        texts = [self.texts[index] for index in self._prose]
        with progress.task("Reading the source", len(texts), unit=" sentences") as advance:
            for sentence in analysed_in_chunks(scorer, texts, side=0, mapper=mapper, advance=advance):
                vectors.append(_content_vectors(sentence))
                self._lemmas.append({form for token in sentence.parse.tokens for form in (token.lemma, token.norm)})
        self._vectors = np.concatenate(vectors) if vectors else None
        self._first_rows = [0, *accumulate(map(len, vectors))][:-1]
        """Where each sentence of prose starts in ``_vectors``."""

    def cover(self, claim: Sentence) -> Floats:
        """(words of the claim, sentences) From 0 to 1: how well each sentence has each word."""
        words = content_words(claim)
        cover = self._having([claim.parse.tokens[word].norm for word in words], self._code)
        if self._vectors is not None:
            cosines = _content_vectors(claim) @ self._vectors.T
            by_vector = np.maximum.reduceat(cosines, self._first_rows, axis=1)
            # In context, one word can look unlike itself.
            has_lemma = [[claim.parse.tokens[word].lemma in lemmas for lemmas in self._lemmas] for word in words]
            by_lemma = np.where(has_lemma, 1.0, 0.0)
            best = np.maximum(by_vector, by_lemma)
            cover[:, self._prose] = np.clip((best - _UNRELATED_WORDS) / _COSINE_RANGE, 0, 1) ** 2
        return cover

    def cover_of_code(self, code: str) -> Floats:
        """The same for what no parser may read."""
        return self._having(WORD.findall(code.lower())[:_MOST_WORDS_OF_CODE] or [code], range(len(self.segments)))

    def _having(self, words: Sequence[str], members: Iterable[int]) -> Floats:
        cover = np.zeros((len(words), len(self.segments)))
        for index in members:
            cover[:, index] = [word in self.words[index] for word in words]
        return cover

    def nearest(self, cover: Floats) -> list[int]:
        """The few sentences that together have most of a claim. A word that many have counts for less."""
        holders = (cover > _FULLY_COVERED).sum(axis=1)
        weights = 1 / np.sqrt(1 + holders)
        found: list[int] = []
        covered = np.zeros(len(cover))
        while len(found) < _MOST_SENTENCES:
            gains = weights @ np.maximum(cover - covered[:, None], 0) / weights.sum()
            best = int(gains.argmax())
            if found and gains[best] < _NEW_PART:
                break
            found.append(best)
            covered = np.maximum(covered, cover[:, best])
        return found

    def with_context(self, members: Iterable[int]) -> set[int]:
        """The sentences with what governs each, and with those in which its pronoun may find its meaning."""
        found = set()
        for index in members:
            found.add(index)
            block = self.segments[index].block
            parent = block.parents[-1] if block.parents else None
            if parent in self._last_sentences and not is_head(parent, block):
                found.add(self._last_sentences[parent])
            found.update(self._referred_to(index))
        return found

    def _referred_to(self, index: int) -> Iterator[int]:
        """Goes back for as long as a sentence starts with a pronoun, or by one if the language lists no pronouns."""
        pronouns = discourse(self.language).pronouns
        look_back = _LOOK_BACK if pronouns else 1
        for earlier in reversed(range(max(0, index - look_back), index)):
            first_words = self.words[earlier + 1][:3]
            if (pronouns and pronouns.isdisjoint(first_words)) or self._passage(earlier) != self._passage(index):
                return
            yield earlier

    def as_much_as_fits(
        self, covers: Sequence[Floats], allowed: Set[int], *, room: int, size_of: Callable[[str], int]
    ) -> set[int]:
        """The claims take turns. Each takes its nearest sentences, then others by how much of it they have."""
        is_allowed = np.isin(np.arange(len(self.segments)), list(allowed))
        turns = zip_longest(*(self._by_worth(cover * is_allowed) for cover in covers))
        found: set[int] = set()
        for index in chain.from_iterable(turns):
            if index in allowed and index not in found:
                size = size_of(self.texts[index]) + _PIECES_BETWEEN
                if size > room and found:
                    break
                room -= size
                found.add(index)
        return found

    def _by_worth(self, cover: Floats) -> list[int]:
        nearest = self.nearest(cover)
        first = [*nearest, *sorted(self.with_context(nearest) - set(nearest))]
        own_worth = cover.mean(axis=0)
        own_worth[first] += _NEAR_THE_NEAREST
        worth = np.convolve(np.pad(own_worth, len(_NEIGHBOURS) // 2), _NEIGHBOURS, mode="valid")
        return [*first, *np.argsort(-worth, kind="stable").tolist()]

    def passages_of(self, members: Iterable[int]) -> list[str]:
        """These sentences in their order, with a text for each passage that has any."""
        return [" ".join(self.texts[index] for index in own) for _, own in groupby(sorted(members), self._passage)]

    def between(self, start: int, end: int) -> tuple[int, range]:
        """The passage in which this stretch of the text starts, and the stretch's sentences."""
        first, stop = (
            bisect_left(self.segments, offset, key=lambda segment: segment.end - 1) for offset in (start, end)
        )
        return bisect_right(self._passage_starts, start) - 1, range(first, stop)

    def sentences_of(self, passage: int) -> range:
        ends = [*self._passage_starts[1:], len(self.outline.text)]
        return self.between(self._passage_starts[passage], ends[passage])[1]

    def _passage(self, index: int) -> int:
        return bisect_right(self._passage_starts, self.segments[index].start) - 1

    def evidence(self, index: int) -> SourceExcerpt:
        segment, passage = self.segments[index], self._passage(index)
        start, end = (offset - self._passage_starts[passage] for offset in segment.span)
        place = f"passage {passage + 1}" if len(self._passage_starts) > 1 else segment.block.where
        text = self.outline.text[segment.start : segment.end]
        return SourceExcerpt(passage=passage, start=start, end=end, text=text, place=place)


def _outline_of(given: GivenSource, scorer: Scorer) -> tuple[Outline, Sequence[int]]:
    """One outline, and where each passage starts in it. No sentence, list or heading reaches into the next passage."""
    if not isinstance(given, Outline):
        outline, passages = Outline("Text A", GAP.join(given)), given
    elif given.blocks:
        return given, [0]
    else:
        outline, passages = given, (given.text,)
    starts = [0, *accumulate(len(text) + len(GAP) for text in passages)][:-1]
    blocks: list[Block] = []
    for text, start in zip(passages, starts, strict=True):
        if not text.strip():
            continue
        shifted: dict[Block, Block] = {}
        for block in plain_blocks(text, scorer.languages[0], outline.name):
            parents = tuple(shifted.get(parent, parent) for parent in block.parents)
            shifted[block] = replace(block, start=block.start + start, parents=parents)
        blocks += shifted.values()
    return outline._replace(blocks=tuple(blocks)), starts


_sources: BoundedCache[Hashable, IndexedSource] = BoundedCache(
    _CACHE_BYTES, lambda source: _BYTES_A_CHARACTER * len(source.outline.text)
)


def indexed_source(given: GivenSource, scorer: Scorer, mapper: Mapper) -> IndexedSource:
    """From a cache, since many answers often share one source."""
    key = given, scorer.settings.language
    [source] = _sources.get_many([key], lambda _: [IndexedSource(given, scorer, mapper)])
    return source

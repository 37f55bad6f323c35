"""The evidence for a link between two tokens. Each feature is one matrix, (A's tokens, B's tokens).

Every feature treats the two sentences alike, and none names a word.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synwmd_core.alignment import relations as rel
from synwmd_core.analysis.sentence import Sentence
from synwmd_core.analysis.vectors import Vectors, word_vectors
from synwmd_core.support.arrays import Flags, Floats, Ints

Feature = tuple[str, Floats | Flags]

_SHARPNESS = 10.0
_RELATED = 0.8
_PARTS = {"PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP"}
_DEPENDENTS = {
    "determiner": ("det", "poss", "case", "predet"),
    "modifier": ("compound", "amod", "nummod", "nmod", "advmod", "quantmod"),
    "auxiliary": ("aux", "auxpass", "neg"),
    "particle": ("prt", "prep", "agent", "dative"),
}
_GROUP_OF = {dep: group for group, deps in enumerate(_DEPENDENTS.values()) for dep in deps}


class AlignerInput(NamedTuple):
    """All that alignment needs of one sentence. Arrays have one row a token."""

    sentence: Sentence
    spellings: rel.Spellings
    deep: Vectors
    shallow: Vectors
    sentence_vector: Vectors
    """(1, dimensions) The direction of the whole sentence."""
    content: Floats
    """1 for a content word. Every other token is a function word or a mark."""
    function: Floats
    mark: Floats
    parts: Ints
    """A number for each part of speech; ``deps`` has one for each dependency label."""
    deps: Ints
    groups: Ints
    """The place in ``_DEPENDENTS``, or -1."""
    below: Floats
    """(tokens, tokens) 1 where the column's token depends on the row's."""
    earlier: Floats
    """(tokens, tokens) For each row's token, weights on those before it that fall with their distance."""


def side_of(sentence: Sentence) -> AlignerInput:
    tokens, encoded = sentence.parse.tokens, sentence.encoded
    places = np.arange(len(tokens))
    everything = range(len(tokens))
    deep = word_vectors(sentence, everything).units()
    shallow = deep if encoded.shallow is None else word_vectors(sentence, everything, encoded.shallow).units()
    mark = np.array([not token.is_word for token in tokens], float)
    function = np.array([token.is_word and token.pos in rel.FUNCTION_PARTS for token in tokens], float)
    heads = np.array(sentence.parse.heads)
    apart = places[:, None] - places
    return AlignerInput(
        sentence,
        rel.spellings_of(tokens),
        deep,
        shallow,
        deep.mixed(np.maximum(1 - mark - function, 0.01)[None]).units(),
        1 - mark - function,
        function,
        mark,
        np.array([hash(_PARTS.get(token.pos, token.pos)) for token in tokens]),
        np.array([hash(token.dep) for token in tokens]),
        np.array([_GROUP_OF.get(token.dep, -1) for token in tokens]),
        ((heads == places[:, None]) & (apart != 0)).astype(float),
        0.6 ** np.abs(apart) * (apart > 0),
    )


def _padded(cells: Floats, corners: float) -> Floats:
    """With a border, in which the two starts and the two ends of the sentences are as good as linked."""
    padded = np.zeros((cells.shape[0] + 2, cells.shape[1] + 2))
    padded[1:-1, 1:-1] = cells
    padded[0, 0] = padded[-1, -1] = corners
    return padded


def _rivalry(name: str, cosines: Floats) -> Iterator[Feature]:
    yield name, cosines
    behind_a, behind_b = cosines.max(axis=1)[:, None] - cosines, cosines.max(axis=0) - cosines
    yield f"{name}, behind the best", behind_a + behind_b
    yield f"{name}, behind on both sides", np.minimum(behind_a, behind_b)
    sharp = np.exp(_SHARPNESS * cosines)
    yield f"{name}, mutual choice", sharp / np.sqrt(sharp.sum(axis=1)[:, None] * sharp.sum(axis=0))


def _strangers(a: AlignerInput, b: AlignerInput, relations: Ints) -> Feature:
    """In a paraphrase, two words in the same place are partners. In sentences about different things they are not."""
    return "strangers", max(0.0, _RELATED - a.sentence_vector.dot(b.sentence_vector).item()) * (relations == 0)


def word_features(a: AlignerInput, b: AlignerInput, relations: Ints) -> Iterator[Feature]:
    """What can be told before any link is known."""
    shallow = a.shallow.dot(b.shallow)
    yield "constant", np.ones(shallow.shape)
    yield from _rivalry("shallow cosine", shallow)
    yield from _rivalry("deep cosine", a.deep.dot(b.deep))
    same = relations & rel.SAME_LEMMA > 0
    content, function = a.content[:, None] * b.content, a.function[:, None] * b.function
    yield "same word", relations & rel.SAME_WORD > 0
    yield "same lemma", same
    yield "same content word", same * content
    yield "same, and the only one", same & (same.sum(axis=1)[:, None] + same.sum(axis=0) == 2)
    taken_a, taken_b = same.any(axis=1) * a.content, same.any(axis=0) * b.content
    yield "has its twin elsewhere", (taken_a[:, None] + taken_b) * ~same
    other = np.where(same, 0, relations)
    for name, bits in (
        ("same start", rel.SAME_START),
        ("same thing", rel.SAME_THING),
        ("synonyms", rel.SYNONYM),
        ("phrase", rel.PHRASE),
        ("derived", rel.DERIVED),
        ("broader", rel.BROADER | rel.OPPOSITE),
    ):
        yield name, other & bits > 0
    yield "content words", content
    yield "function words", function
    yield "marks", a.mark[:, None] * b.mark
    yield "mark and word", a.mark[:, None] != b.mark
    yield "same part of speech", a.parts[:, None] == b.parts
    yield "same dependency", a.deps[:, None] == b.deps
    rows, columns = shallow.shape
    yield "shift", np.abs(((np.arange(rows) + 0.5) / rows)[:, None] - (np.arange(columns) + 0.5) / columns)
    around = _padded(shallow, 1)
    yield "cosine of neighbours", around[:-2, :-2] + around[2:, 2:]
    yield _strangers(a, b, relations)


def link_features(
    a: AlignerInput, b: AlignerInput, relations: Ints, first: Floats, chances: Floats
) -> Iterator[Feature]:
    """What the ``chances`` of all links in the round before say about each. ``first`` is the first round's logit."""
    yield "constant", np.ones(chances.shape)
    yield "first opinion", first
    yield "chance", chances
    yield _strangers(a, b, relations)
    yield "same lemma", relations & rel.SAME_LEMMA > 0
    yield "related", relations & ~(rel.SAME_LEMMA | rel.SAME_WORD) > 0
    yield "mark and word", a.mark[:, None] != b.mark
    yield "content words", a.content[:, None] * b.content
    rival_a, rival_b = chances.sum(axis=1)[:, None] - chances, chances.sum(axis=0) - chances
    free_a, free_b = np.maximum(1 - rival_a, 0), np.maximum(1 - rival_b, 0)
    free = free_a * free_b
    yield "both free", free
    yield "one free", free_a + free_b
    yield "rivals", rival_a + rival_b
    around = _padded(chances, 1)
    before, after = around[:-2, :-2], around[2:, 2:]
    yield "neighbours linked", before + after
    yield "between links", before * after
    yield "neighbours crossed", around[:-2, 2:] + around[2:, :-2]
    from_earlier, from_later = a.earlier @ chances, a.earlier.T @ chances
    nearby = (from_earlier + from_later) @ (b.earlier + b.earlier.T)
    yield "links nearby", np.log(nearby + 0.01)
    yield "links nearby, in order", np.sqrt((from_earlier @ b.earlier.T) * (from_later @ b.earlier))
    head_a, head_b = a.below.T @ chances, chances @ b.below
    heads = head_a @ b.below
    function = (1 - a.content)[:, None] * (1 - b.content)
    yield "function words", function
    yield "heads linked", heads
    yield "heads linked, function words", heads * function
    yield "neighbours linked, function words", (before + after) * function
    child_a, child_b = a.below @ chances, chances @ b.below.T
    children = np.minimum(child_a @ b.below.T, 2)
    yield "children linked", children
    yield "children linked, function words", children * function
    yield "head and child swapped", head_a @ b.below.T + child_a @ b.below
    # A word joins a phrase when it is free and a word beside it, or above it, is linked to the same partner.
    beside_a, beside_b = around[:-2, 1:-1] + around[2:, 1:-1], around[1:-1, :-2] + around[1:-1, 2:]
    joins_a, joins_b = beside_a * free_a, beside_b * free_b
    yield "beside a link", beside_a + beside_b
    yield "free beside a link", joins_a + joins_b
    yield "free content word beside a link", joins_a * a.content[:, None] + joins_b * b.content
    yield "phrase", (relations & (rel.PHRASE | rel.SAME_THING) > 0) * np.maximum(free_a, free_b)
    yield "free under a link", head_a * free_a + head_b * free_b
    yield "free above a link", child_a * free_a + child_b * free_b
    for group, name in enumerate(_DEPENDENTS):
        yield (
            f"free {name} under a link",
            head_a * free_a * (a.groups == group)[:, None] + head_b * free_b * (b.groups == group),
        )

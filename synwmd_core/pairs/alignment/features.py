"""The evidence for a link that two tokens give on their own, before any link is known. No feature names a word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.analysis.vectors import Vectors, word_vectors
from synwmd_core.support.arrays import Flags, Floats, Ints
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.languages.registry import cue_reader
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import zipf

Feature = tuple[str, Floats | Flags]

_SHARPNESS = 10.0
_RELATED = 0.8
_PARTS = {"PROPN": "NOUN", "AUX": "VERB", "SCONJ": "ADP"}
_CLASSES = (
    *("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "NUM", "PRON", "DET", "ADP SCONJ", "CCONJ", "PART"),
    *("det predet", "poss case", "compound nmod", "amod nummod quantmod", "aux auxpass", "neg", "prt", "mark expl"),
    *("prep agent dative", "nsubj nsubjpass", "dobj attr acomp", "pobj", "ROOT", "xcomp pcomp"),
    *("MD", "TO", "VBN", "VBG", "HYPH", ",", "."),
)
"""Parts of speech, dependency labels and tags. Those in one string count as one class."""
_CLASS_OF = {label: place for place, labels in enumerate(_CLASSES) for label in labels.split()}


@dataclass(frozen=True, eq=False)
class AlignerInput:
    """All that alignment needs of one sentence. Arrays have one row a token."""

    sentence: Sentence
    cues: Cues
    deep: Vectors
    """Unit vectors from the embedding's last layer."""
    shallow: Vectors
    """Unit vectors from an earlier layer, where context counts for less. Without such a layer, ``deep``."""
    sentence_vector: Vectors
    """(1, dimensions) The direction of the whole sentence."""
    content: Floats
    """1 for a content word. Every other token is a function word or a mark."""
    function: Floats
    mark: Floats
    parts: Ints
    """A number for each part of speech; ``deps`` has one for each dependency label."""
    deps: Ints
    traits: Floats
    """(traits, tokens) Each token's classes, how common it is, and how many dependents it has."""
    below: Floats
    """(tokens, tokens) 1 where the column's token depends on the row's."""
    earlier: Floats
    """(tokens, tokens) For each row's token, weights on those before it that fall with their distance."""


def _traits(tokens: Sequence[Token], mark: Floats, below: Floats) -> Floats:
    classes = np.zeros((len(_CLASSES), len(tokens)))
    for index, token in enumerate(tokens):
        for label in _CLASS_OF.keys() & (token.pos, token.dep, token.tag):
            classes[_CLASS_OF[label], index] = 1
    commonness = [zipf(token.norm) / 4 - 1 if token.is_word else 1.0 for token in tokens]
    return np.vstack([classes, mark, commonness, np.log1p(below.sum(axis=1))], dtype=np.float32)


_inputs: BoundedCache[Sentence, AlignerInput] = BoundedCache(32)


def aligner_input(sentence: Sentence) -> AlignerInput:
    return _inputs.get_many([sentence], lambda _: [_new_input(sentence)])[0]


def _new_input(sentence: Sentence) -> AlignerInput:
    tokens, encoded = sentence.parse.tokens, sentence.encoded
    everything = range(len(tokens))
    deep = word_vectors(sentence, everything).units()
    shallow = deep if encoded.shallow is None else word_vectors(sentence, everything, encoded.shallow).units()
    mark = np.array([not token.is_word for token in tokens], float)
    function = np.array([token.is_word and token.pos in rel.FUNCTION_PARTS for token in tokens], float)
    content = 1 - mark - function
    places = np.arange(len(tokens))
    apart = places[:, None] - places
    below = ((np.array(sentence.parse.heads) == places[:, None]) & (apart != 0)).astype(float)
    return AlignerInput(
        sentence=sentence,
        cues=cue_reader(sentence.parse.language)(sentence.parse),
        deep=deep,
        shallow=shallow,
        sentence_vector=deep.mixed(np.maximum(content, 0.01)[None]).units(),
        content=content,
        function=function,
        mark=mark,
        parts=np.array([hash(_PARTS.get(token.pos, token.pos)) for token in tokens]),
        deps=np.array([hash(token.dep) for token in tokens]),
        traits=_traits(tokens, mark, below),
        below=below,
        earlier=np.where(apart > 0, 0.6 ** np.abs(apart), 0),
    )


def shifts(rows: int, columns: int) -> Floats:
    """(rows, columns) How far apart two tokens stand, as shares of their sentences' lengths."""
    places_a = (np.arange(rows) + 0.5) / rows
    places_b = (np.arange(columns) + 0.5) / columns
    apart: Floats = np.abs(places_a[:, None] - places_b)
    return apart


def padded(cells: Floats, width: int = 1) -> Floats:
    """The matrix with a border, in which the two starts and the two ends of the sentences are as good as linked."""
    bordered = np.zeros((cells.shape[0] + 2 * width, cells.shape[1] + 2 * width))
    bordered[width:-width, width:-width] = cells
    bordered[width - 1, width - 1] = bordered[-width, -width] = 1
    return bordered


def _rivalry(name: str, cosines: Floats) -> Iterator[Feature]:
    """The cosine of two tokens, and how it compares with the best that either has with another token."""
    yield name, cosines
    behind_a, behind_b = cosines.max(axis=1)[:, None] - cosines, cosines.max(axis=0) - cosines
    yield f"{name}, behind the best", behind_a + behind_b
    yield f"{name}, behind on both sides", np.minimum(behind_a, behind_b)
    sharp = np.exp(_SHARPNESS * cosines)
    yield f"{name}, mutual choice", sharp / np.sqrt(sharp.sum(axis=1)[:, None] * sharp.sum(axis=0))


def _strangers(a: AlignerInput, b: AlignerInput, relations: Ints) -> Feature:
    """In a paraphrase, two words in the same place are partners. In sentences about different things they are not."""
    unrelatedness = max(0.0, _RELATED - a.sentence_vector.dot(b.sentence_vector).item())
    return "strangers", np.where(relations == 0, unrelatedness, 0.0)


def word_features(a: AlignerInput, b: AlignerInput, relations: Ints) -> Iterator[Feature]:
    """One matrix each, (A's tokens, B's tokens). Every one treats the two sentences alike."""
    shallow = a.shallow.dot(b.shallow)
    yield "constant", np.ones(shallow.shape)
    yield from _rivalry("shallow cosine", shallow)
    yield from _rivalry("deep cosine", a.deep.dot(b.deep))
    same = relations & rel.SAME_LEMMA > 0
    content, function = a.content[:, None] * b.content, a.function[:, None] * b.function
    yield "same word", relations & rel.SAME_WORD > 0
    yield "same lemma", same
    yield "same content word", np.where(same, content, 0)
    yield "same, and the only one", same & (same.sum(axis=1)[:, None] + same.sum(axis=0) == 2)
    taken_a = np.where(same.any(axis=1), a.content, 0)
    taken_b = np.where(same.any(axis=0), b.content, 0)
    yield "has the same lemma elsewhere", np.where(same, 0, taken_a[:, None] + taken_b)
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
    yield "shift", shifts(*shallow.shape)
    around = padded(shallow)
    yield "cosine of neighbours", around[:-2, :-2] + around[2:, 2:]
    yield _strangers(a, b, relations)

"""What a pair is like, whichever model scores it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch.failures import isolating_pairs
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.pairs.differences.kinds import kinds_of_difference
from synwmd_core.pairs.scoring.scorer import Scorer, plain_scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.trees import depths


class Traits(NamedTuple):
    """A part is empty or None where it was not looked for, as in documents."""

    lengths: tuple[int, int]
    """In words."""
    shared: float | None = None
    """The share of the different words that both texts have."""
    depth: int | None = None
    """Of the deeper tree."""
    marks: Mapping[str, tuple[Sequence[Span], Sequence[Span]]] = {}
    """The places in A and in B of each kind of difference that it has."""


def traits_of_pairs(pairs: Sequence[tuple[str, str]], settings: Settings, runner: Runner) -> list[Traits]:
    """For pairs that have passed ``check_pair``. Of the settings, only the language counts."""
    chunks = corpus.chunks_of(chain.from_iterable(pairs), corpus.CHUNK)
    found: list[Traits] = []
    with progress.task("Describing the pairs", len(pairs), unit=" pairs") as advance:
        for traits in runner.map(_describe_chunk, settings, chunks):
            found += traits
            advance(len(traits))
    return found


def lengths_alone(a: str, b: str) -> Traits:
    return Traits((len(a.split()), len(b.split())))


def _describe_chunk(settings: Settings, chunk: corpus.Chunk) -> list[Traits]:
    describe = partial(_describe_texts, plain_scorer(settings))
    return isolating_pairs(describe, chunk, lambda pair, _: [lengths_alone(*corpus.texts_of_chunk(pair))])


def _describe_texts(plain: Scorer, chunk: corpus.Chunk) -> list[Traits]:
    return traits_of_parses(plain, corpus.parses_of(chunk, plain.languages))


def traits_of_parses(plain: Scorer, parses: Sequence[Parse]) -> list[Traits]:
    """``parses`` are of A and B in turn. ``plain`` has the default settings, so that all models get the same groups."""
    sentences = plain.analyse_parses(parses)
    found = []
    for a, b in zip(sentences[0::2], sentences[1::2], strict=True):
        kinds = kinds_of_difference(plain.context.analysis(a, b))
        marks = {kind: (_spans(a.parse, words.a), _spans(b.parse, words.b)) for kind, words in kinds.items()}
        words_a, words_b = ([token.norm for token in own.parse.tokens if token.is_word] for own in (a, b))
        shared = len(set(words_a) & set(words_b)) / len({*words_a, *words_b})
        has_trees = all(language.pipeline for language in plain.languages)
        traits = Traits(
            lengths=(len(words_a), len(words_b)),
            shared=None if plain.is_translation else shared,
            depth=max(*depths(a.parse.heads), *depths(b.parse.heads)) + 1 if has_trees else None,
            marks=marks,
        )
        found.append(traits)
    return found


def _spans(parse: Parse, words: Sequence[int]) -> list[Span]:
    return [(parse.tokens[word].start, parse.tokens[word].end) for word in words]

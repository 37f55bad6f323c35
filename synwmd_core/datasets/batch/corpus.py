"""What is learnt from a whole dataset before it is scored: the word flow and the whitening."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from synwmd_core.datasets.batch.failures import isolating_pairs
from synwmd_core.datasets.batch.runner import InProcess, Runner
from synwmd_core.errors import InputError
from synwmd_core.models.embeddings import registry
from synwmd_core.models.embeddings.whitening import Whitening, fit_whitening
from synwmd_core.pairs.analysis.sentence import Sentence, analyse
from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
from synwmd_core.pairs.methods.registry import method_entry, word_embedding
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.spool import Spool
from synwmd_core.text.language import Language
from synwmd_core.text.languages.registry import languages_of
from synwmd_core.text.parser import parse_texts, parse_trees
from synwmd_core.text.tokens import Parse

CHUNK = 512
"""Sentences in one piece of work. Even, so that no pair is split."""

T = TypeVar("T")
Chunk = Sequence[str | Parse]


def chunks_of(items: Iterable[T], size: int) -> Iterator[list[T]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def parses_of(chunk: Chunk, languages: Sequence[Language], trees_only: bool = False) -> list[Parse]:
    """The chunk's parses, made unless it holds them already. Two languages take turns, as A and B of pairs do."""
    parses = [item for item in chunk if isinstance(item, Parse)]
    if len(parses) == len(chunk):
        return parses
    parse = parse_trees if trees_only else parse_texts
    return parse(texts_of_chunk(chunk), *languages)


def texts_of_chunk(chunk: Chunk) -> list[str]:
    return [item.text if isinstance(item, Parse) else item for item in chunk]


def one_language(settings: Settings) -> Settings:
    """For a command that reads a list of sentences, and no pairs."""
    if len(set(languages_of(settings))) > 1:
        raise InputError(f"These sentences have no A and B, so the language cannot be {settings.language}. Name one.")
    return settings


def portable(settings: Settings) -> Settings:
    """The settings with a vector file's full path, because a cluster's workers have another working directory."""
    if registry.identity(settings.embedding) == settings.embedding:
        return settings
    return settings.updated({"embedding": Path(settings.embedding).expanduser().absolute()})


def parsed_chunks(chunks: Iterable[Chunk], languages: Sequence[Language], runner: Runner) -> Iterator[list[Parse]]:
    return runner.map(_parse, languages, chunks)


def with_progress(chunks: Iterable[list[T]], label: str, total: int | None) -> Iterator[list[T]]:
    """The same chunks, shown as progress towards ``total`` sentences."""
    with progress.task(label, total, unit=" sentences") as advance:
        for chunk in chunks:
            yield chunk
            advance(len(chunk))


def whitening_for(settings: Settings, chunks: Iterable[Chunk], runner: Runner) -> Whitening:
    """Fitted on every token that the embedding knows."""
    return fit_whitening(runner.map(_known_vectors, portable(settings), chunks))


def scorer_for_dataset(settings: Settings, parses: Sequence[Parse], source: str = "") -> Scorer:
    """A scorer for sentences that are in memory. Repeated sentences count each time, as in the paper.

    ``flow_tables.keep(scorer.table)`` makes its settings work elsewhere, such as in a link to Compare.
    """
    return _fitted(settings, list(chunks_of(parses, CHUNK)), total=len(parses), source=source, runner=InProcess())


def analysed_dataset(settings: Settings, texts: Sequence[str], source: str) -> tuple[Scorer, list[Sentence]]:
    """The scorer, fitted on these texts if the settings ask for it, and each text's analysis."""
    parses = [
        parse
        for chunk in with_progress(chunks_of(texts, CHUNK), "Parsing", len(texts))
        for parse in parse_texts(chunk, *languages_of(settings))
    ]
    scorer = scorer_for_dataset(settings, parses, source)
    chunks = with_progress(chunks_of(parses, CHUNK), "Encoding", len(parses))
    return scorer, [sentence for chunk in chunks for sentence in scorer.analyse_parses(chunk)]


@contextmanager
def fitted_on(
    settings: Settings,
    chunks: Iterable[Sequence[str]],
    total: int | None,
    source: str,
    runner: Runner,
    side: int | None = None,
) -> Iterator[tuple[Scorer, Iterable[Chunk]]]:
    """The scorer for a stream of ``total`` sentences, and the same chunks to go over once.

    If the settings need a first pass, its parses wait on the disk and come back in place of the texts.
    ``side`` is as for ``Scorer.analyse``.
    """
    if "dataset" not in (settings.flow, settings.whitening):
        yield Scorer(settings), chunks
        return
    # A wrong name is to fail before the first pass, not after it.
    method_entry(settings.method)
    registry.describe(settings.embedding)
    languages = languages_of(settings) if side is None else [languages_of(settings)[side]]
    with closing(Spool(runner.map(_parse_where_possible, languages, chunks))) as parses:
        yield _fitted(settings, parses, total=total, source=source, runner=runner), parses


def _fitted(settings: Settings, chunks: Iterable[Chunk], total: int | None, source: str, runner: Runner) -> Scorer:
    table = whitening = None
    if settings.flow == "dataset":
        items = chain.from_iterable(with_progress(map(list, chunks), "Building the word flow", total))
        parses = (item for item in items if isinstance(item, Parse))
        table = build_flow_table(parses, FlowRecipe.of(settings), source)
    if settings.whitening == "dataset":
        chunks = with_progress(map(list, chunks), "Fitting the whitening", total)
        vectors = runner.map(_vectors_where_possible, portable(settings), chunks)
        whitening = fit_whitening(chain.from_iterable(vectors))
    return Scorer(settings, table, whitening)


def _parse(languages: Sequence[Language], chunk: Chunk) -> list[Parse]:
    return parses_of(chunk, languages)


def _parse_where_possible(languages: Sequence[Language], chunk: Chunk) -> list[str | Parse]:
    """A pair that fails stays text. It takes no part in the fit, and the second pass reports it."""
    return isolating_pairs(lambda items: [*parses_of(items, languages)], chunk, lambda pair, _: list(pair))


def _vectors_where_possible(settings: Settings, chunk: Chunk) -> list[Floats]:
    return isolating_pairs(lambda items: [_known_vectors(settings, items)], chunk, lambda *_: [])


def _known_vectors(settings: Settings, chunk: Chunk) -> Floats:
    languages = languages_of(settings)
    parses = parses_of(chunk, languages)
    sentences = analyse(
        parses, word_embedding(settings), lowercase=settings.lowercase, stem=settings.stem, languages=languages
    )
    return np.concatenate([sentence.encoded.vectors[sentence.encoded.known] for sentence in sentences])

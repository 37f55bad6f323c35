"""The papers' datasets, read from the data folder and analysed once."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from benchmarks.encoding_cache import stored_sentences
from synwmd_core.datasets.evaluation.tuning import TuningPair
from synwmd_core.datasets.files.labelled import read_labelled
from synwmd_core.datasets.files.pairs import Pair, read_pairs
from synwmd_core.models.embeddings.whitening import Whitening, fit_whitening
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.methods.flow_table import FlowRecipe, FlowTable, build_flow_table
from synwmd_core.support.arrays import Floats
from synwmd_core.support.conda import fetch_conda
from synwmd_core.support.paths import cache_dir
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse

WORD2VEC_SAMPLE = "word2vec-sample"
STS = {f"STS{year}": f"sts/sts{year}" for year in range(12, 17)} | {"STS-B": "sts/stsb/sts-test.csv"}
CLASSIFICATION = {name: f"classification/{name.lower()}" for name in ("MR", "CR", "SST2", "SST5")}
STSB_DEV = "sts/stsb/sts-dev.csv"
MSRP_TRAIN, MSRP_TEST = "msrp/msr_paraphrase_train.txt", "msrp/msr_paraphrase_test.txt"
STSS = "stss131/STSS-131.csv"


def embedding_name(embedding: str) -> str:
    """The name to load: NLTK's 44,000 Google News vectors are a file, fetched on first use."""
    if embedding != WORD2VEC_SAMPLE:
        return embedding
    folder = cache_dir() / WORD2VEC_SAMPLE
    fetch_conda("nltk_data", "2019.07.04", "**/word2vec_sample/pruned.word2vec.txt", folder)
    return str(folder / "pruned.word2vec.txt")


def fingerprint(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@cache
def rated_pairs(path: Path) -> list[Pair]:
    return [pair for pair in read_pairs(path) if pair.gold is not None and not pair.error]


@cache
def labels_of(path: Path) -> list[str]:
    return [example.label for example in read_labelled(path).examples]


@cache
def parses_of(path: Path) -> list[Parse]:
    if path.parent.name == "classification":
        return parse_texts([example.text for example in read_labelled(path).examples])
    return parse_texts([text for pair in rated_pairs(path) for text in (pair.a, pair.b)])


@cache
def table_of(path: Path, recipe: FlowRecipe) -> FlowTable:
    return build_flow_table(parses_of(path), recipe, path.name)


@lru_cache(maxsize=len(STS))
def sentences_of(path: Path, embedding: str, whiten: bool = False) -> tuple[list[Sentence], Whitening | None]:
    """With ``whiten``, whitened on this very set, as the SynWMD paper does for BERT."""
    sentences = stored_sentences(parses_of(path), embedding_name(embedding))
    if not whiten:
        return sentences, None
    whitening = fit_whitening(_known_vectors(sentences[first : first + 512]) for first in range(0, len(sentences), 512))
    return [replace(sentence, encoded=whitening.apply(sentence.encoded)) for sentence in sentences], whitening


def _known_vectors(sentences: list[Sentence]) -> Floats:
    return np.concatenate([sentence.encoded.vectors[sentence.encoded.known] for sentence in sentences])


def examples_of(path: Path, embedding: str, whiten: bool = False) -> list[TuningPair]:
    sentences, _ = sentences_of(path, embedding, whiten)
    golds = [pair.gold or 0.0 for pair in rated_pairs(path)]
    return list(map(TuningPair, sentences[::2], sentences[1::2], golds))

"""The public pairs on which alignment, itemised and the ratings are fitted and measured."""

import argparse
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.encoding_cache import stored_sentences
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.text.links import IndexPair, read_links
from synwmd_core.text.parser import parse_texts, parse_tokenised


class Rated(NamedTuple):
    a: Sentence
    b: Sentence
    gold: float
    genre: str = ""
    source: str = ""


class Linked(NamedTuple):
    a: Sentence
    b: Sentence
    sure: frozenset[IndexPair]


def add_data_option(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("SYNWMD_BENCHMARK_DATA", Path(__file__).resolve().parents[3] / "shared" / "data")
    parser.add_argument("--data", type=Path, default=default, help="the folder of public benchmarks")


def data_folder(description: str | None) -> Path:
    """Reads the command line of a script whose only option is ``--data``."""
    parser = argparse.ArgumentParser(description=description)
    add_data_option(parser)
    folder: Path = parser.parse_args().data
    return folder


def _rows(path: Path) -> list[list[str]]:
    if not path.is_file():
        raise SystemExit(f"There is no {path}. Name the folder of public benchmarks with --data.")
    with path.open(encoding="utf-8") as file:
        return [line.rstrip("\n").split("\t") for line in file]


def _analysed(texts: Sequence[str], embedding: str, tokenised: bool = False) -> dict[str, Sentence]:
    distinct = list(dict.fromkeys(texts))
    parses = parse_tokenised([text.split() for text in distinct]) if tokenised else parse_texts(distinct)
    return dict(zip(distinct, stored_sentences(parses, embedding, shallow=True), strict=True))


def stsb(data: Path, split: str, embedding: str, every: int = 1) -> list[Rated]:
    rows = _rows(data / "sts" / "stsb" / f"sts-{split}.csv")[::every]
    sentences = _analysed([text for row in rows for text in row[5:7]], embedding)
    pairs = []
    for genre, source, _year, _id, rating, a, b, *_ in rows:
        pairs.append(Rated(sentences[a], sentences[b], float(rating), genre=genre.removeprefix("main-"), source=source))
    return pairs


def paws(data: Path, split: str, embedding: str, count: int | None = None) -> list[Rated]:
    rows = _rows(data / "paws" / {"dev": "dev.tsv", "test": "test-first-4000.tsv"}[split])[1:][:count]
    sentences = _analysed([text for row in rows for text in row[1:3]], embedding)
    return [Rated(sentences[row[1]], sentences[row[2]], float(row[3])) for row in rows]


def _linked(rows: Sequence[tuple[str, str, str]], embedding: str) -> list[Linked]:
    sentences = _analysed([text for row in rows for text in row[:2]], embedding, tokenised=True)
    return [Linked(sentences[a], sentences[b], read_links(links).sure) for a, b, links in rows]


def mtref(data: Path, split: str, embedding: str, every: int = 1) -> list[Linked]:
    rows = _rows(data / "mtref" / f"mtref-{split}.tsv")[::every]
    return _linked([(row[1], row[3], row[7]) for row in rows], embedding)


def edinburgh(data: Path, embedding: str) -> list[Linked]:
    pairs = json.loads((data / "edinburgh" / "train.json").read_bytes())
    return _linked([(pair["source"], pair["target"], pair["sureAlign"]) for pair in pairs], embedding)

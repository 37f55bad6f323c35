"""The public pairs in other languages."""

import csv
from functools import cache
from pathlib import Path

from benchmarks.encoding_cache import stored_sentences
from benchmarks.quality.rated_data import Linked, Rated
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.text.languages.registry import languages_of
from synwmd_core.text.links import read_links
from synwmd_core.text.parser import parse_texts, parse_tokenised

RATED = ("de", "es", "fr", "zh", "en,de")
LINKED = ("es", "nl")


def scorer_for(language: str, method: str = "synwmd") -> Scorer:
    return Scorer(Settings(method=method, embedding="multilingual", language=language))


def _rows(data: Path, code: str, split: str, every: int) -> list[list[str]]:
    with (data / "stsb-multi" / f"stsb-{code}-{split}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[::every]


@cache
def _column(data: Path, language: str, split: str, every: int, side: int) -> list[Sentence]:
    languages = languages_of(language)
    texts = [row[side] for row in _rows(data, languages[side].code, split, every)]
    return stored_sentences(parse_texts(texts, languages[side]), "multilingual", languages=languages)


def stsb(data: Path, language: str, split: str, every: int = 1) -> list[Rated]:
    """Machine translations of STS-B. With two languages, A is in the first and B in the second."""
    firsts, seconds = (_column(data, language, split, every=every, side=side) for side in (0, 1))
    ratings = [float(rating) for _, _, rating in _rows(data, "en", split, every)]
    return [Rated(a, b, rating) for a, b, rating in zip(firsts, seconds, ratings, strict=True)]


def xlwa(data: Path, code: str, split: str) -> list[Linked]:
    rows = [line.split("\t") for line in (data / "xl-wa" / f"{code}-{split}.tsv").read_text("utf-8").splitlines()]
    scorer = scorer_for(f"en,{code}")
    firsts, seconds = (
        scorer.analyse_parses(parse_tokenised([row[side].split() for row in rows], language))
        for side, language in enumerate(scorer.languages)
    )
    return [Linked(a, b, read_links(row[2]).sure) for a, b, row in zip(firsts, seconds, rows, strict=True)]

"""The meaning check on published translations of interface strings: those of Django, which must be installed."""

import hashlib
import importlib.metadata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.meaning_cache import on_all_cores, scorer_of
from benchmarks.quality.meaning_data import CASES, records
from benchmarks.quality.writing import percent
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.meaning.options import MeaningOptions

VERSION = "5.2.20"
LANGUAGES = ("de", "fr", "ja")
STRINGS = 100
"""Of each language."""


class String(NamedTuple):
    language: str
    source: str
    target: str
    context: str

    @property
    def key(self) -> str:
        return hashlib.sha256("\n".join(self).encode()).hexdigest()[:12]


def strings(language: str) -> list[String]:
    """Every translated string of all the catalogues, in an order that is as good as random."""
    django = importlib.metadata.distribution("Django")
    if django.version != VERSION:
        raise RuntimeError(f"The planted errors are for Django {VERSION}. Run: pip install Django=={VERSION}")
    found = set()
    for path in Path(str(django.locate_file("django"))).glob(f"**/locale/{language}/LC_MESSAGES/*.po"):
        found |= {String(language, pair.a, pair.b, pair.context) for pair in read_pairs(path) if not pair.error}
    return sorted(found, key=lambda string: string.key)


def _relation(string: String) -> str:
    scorer = scorer_of(f"en,{string.language}")
    a, b = scorer.analyse([string.source, string.target])
    return scorer.check_meaning([(a, b)], MeaningOptions(context=string.context))[0].relation


def catalogues_table(_: Path) -> dict[str, Rows]:
    errors = {record["key"]: record for record in records(CASES / "planted-in-catalogues.jsonl")}
    published: dict[str, Counter[str]] = {}
    planted: dict[str, Counter[str]] = {}
    for language in LANGUAGES:
        sample = strings(language)[:STRINGS]
        spoilt = [
            string._replace(target=string.target.replace(errors[string.key]["old"], errors[string.key]["new"], 1))
            for string in sample
            if string.key in errors
        ]
        published[language] = Counter(on_all_cores(_relation, sample, MULTILINGUAL))
        planted[language] = Counter(on_all_cores(_relation, spoilt, MULTILINGUAL))
    published["all"], planted["all"] = sum(published.values(), Counter()), sum(planted.values(), Counter())
    rows: Rows = {}
    for key, found in published.items():
        doubted = found.total() - found["same"]
        rows[key] = [
            found.total(),
            percent((doubted - found["unsure"]) / found.total()),
            percent(doubted / found.total()),
            f"{planted[key].total() - planted[key]['same']} of {planted[key].total()}",
        ]
    return {"catalogues": rows}

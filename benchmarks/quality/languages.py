"""The quality of the similarity, the links and the meaning check in other languages, and between two."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.fit_calibration import scores
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import translated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning import Checked, check_all, figures_of, planted_first, untrained_chances
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.writing import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.alignment.aligner import align
from synwmd_core.pairs.rating.fitting import accuracy_of


def _by_language(pairs: Sequence[Judged]) -> list[Judged]:
    """Pairs of one language are then analysed in one batch."""
    return sorted(pairs, key=lambda pair: str(pair.language))


def _meaning_row(results: Sequence[Checked], untrained: Sequence[float]) -> list[Figure]:
    figures = figures_of(results)
    labels = [result.kept for result in results]
    return [
        figures.pairs,
        figures.roc_auc,
        percent(roc_auc_score(labels, untrained)),
        percent(roc_auc_score(labels, [result.cosine for result in results])),
        figures.changes_missed,
        figures.rewordings_recognised,
    ]


def translated_meaning_tables(data: Path) -> dict[str, Rows]:
    pairs = {
        "demetr": _by_language(sets.by_label(sets.demetr_sources(data, "test"), kept=250, changed=300)),
        "refresd": sets.refresd(data, "test"),
        "everyday": _by_language(sets.translated("test")),
    }
    results: dict[str, list[Checked]] = defaultdict(list)
    untrained: dict[str, list[float]] = defaultdict(list)
    for name, own in pairs.items():
        found = zip(own, check_all(MULTILINGUAL, own), untrained_chances(MULTILINGUAL, own), strict=True)
        for pair, result, chance in found:
            source_language = str(pair.language).removesuffix(",en")
            for key in (name, source_language) if name == "demetr" else (name,):
                results[key].append(result)
                untrained[key].append(chance)
    return {
        "meaning-translated": {key: _meaning_row(results[key], untrained[key]) for key in results},
        "changes-translated": {"planted": list(planted_first(results["demetr"]))},
    }


def _similarity_row(data: Path, language: str) -> list[Figure]:
    pairs = translated_data.stsb(data, language, "test")
    scorer = translated_data.scorer_for(language)
    similarities, ratings = scores(scorer, pairs)
    cosines, _ = scores(scorer.varied(method="model-cosine"), pairs)
    assert scorer.curve is not None
    accuracy = accuracy_of(scorer.curve, similarities, ratings)
    return [
        percent(spearmanr(similarities, ratings).statistic),
        percent(spearmanr(cosines, ratings).statistic),
        round(accuracy.mean_error, 2),
        percent(accuracy.coverage),
    ]


def _links_row(data: Path, code: str) -> list[Figure]:
    pairs = translated_data.xlwa(data, code, "test")
    return [len(pairs), link_quality([align(pair.a, pair.b) for pair in pairs], pairs)["f1"]]


def language_tables(data: Path) -> dict[str, Rows]:
    return {
        "languages": {language: _similarity_row(data, language) for language in translated_data.RATED},
        "translations": {code: _links_row(data, code) for code in translated_data.LINKED},
    }

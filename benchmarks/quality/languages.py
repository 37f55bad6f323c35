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
from benchmarks.quality.meaning import Checked, check_all, figures_of, planted_first
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.writing import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.alignment.aligner import align
from synwmd_core.pairs.rating.fitting import accuracy_of


def _by_language(pairs: Sequence[Judged]) -> list[Judged]:
    """Pairs of one language are then analysed in one batch."""
    return sorted(pairs, key=lambda pair: str(pair.language))


def _meaning_row(results: Sequence[Checked]) -> list[Figure]:
    figures = figures_of(results)
    roc_auc_of_cosine = roc_auc_score([result.kept for result in results], [result.cosine for result in results])
    return [
        figures.pairs,
        figures.roc_auc,
        figures.roc_auc_of_model,
        percent(roc_auc_of_cosine),
        figures.changes_missed,
        figures.rewordings_recognised,
    ]


def translated_meaning_tables(data: Path) -> dict[str, Rows]:
    demetr_pairs = _by_language(sets.by_label(sets.demetr_sources(data, "test"), kept=250, changed=300))
    demetr = check_all(MULTILINGUAL, demetr_pairs)
    groups: dict[str, list[Checked]] = defaultdict(list, demetr=demetr)
    for pair, result in zip(demetr_pairs, demetr, strict=True):
        source_language = str(pair.language).removesuffix(",en")
        groups[source_language].append(result)
    groups["refresd"] = check_all(MULTILINGUAL, sets.refresd(data, "test"))
    groups["everyday"] = check_all(MULTILINGUAL, _by_language(sets.translated("test")))
    return {
        "meaning-translated": {key: _meaning_row(results) for key, results in groups.items()},
        "changes-translated": {"planted": list(planted_first(demetr))},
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

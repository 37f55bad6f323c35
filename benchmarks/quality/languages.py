"""The quality in other languages, and between two."""

from pathlib import Path

from scipy.stats import spearmanr

from benchmarks.fitting.fit_calibration import scores
from benchmarks.quality import translated_data
from benchmarks.quality.documents import rsd_row
from benchmarks.quality.links import link_quality
from benchmarks.quality.similarity import percent
from synwmd_core.alignment.aligner import align
from synwmd_core.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.languages.registry import languages_of
from synwmd_core.rating.fitting import accuracy_of


def _title(language: str) -> str:
    return "–".join(dict.fromkeys(own.title for own in languages_of(language)))


def language_tables(data: Path) -> dict[str, QualityTable]:
    rated: list[list[Figure]] = []
    for language in translated_data.RATED:
        pairs, scorer = translated_data.stsb(data, language, "test"), translated_data.scorer_for(language)
        ours, own = scores(scorer, pairs), scores(scorer.varied(method="model-cosine"), pairs)
        assert scorer.curve is not None
        accuracy = accuracy_of(scorer.curve, *ours)
        correlations = (percent(spearmanr(*found).statistic) for found in (ours, own))
        rated.append([_title(language), *correlations, round(accuracy.mean_error, 2), percent(accuracy.coverage)])
    across: list[list[Figure]] = []
    for code in translated_data.LINKED:
        linked = translated_data.xlwa(data, code, "test")
        f1 = link_quality([align(pair.a, pair.b) for pair in linked], linked)["f1"]
        across.append([f"XL-WA test, {_title(f'en,{code}')}: link F1", len(linked), f1])
    across += [rsd_row(data, f"ists_{code}", _title(f"en,{code}"), f"en,{code}") for code in ("de", "es", "zh")]
    columns = (
        "STS-B test, translated",
        "SynWMD, Spearman × 100",
        "The model's cosine",
        "Rating's mean error",
        "80% interval holds",
    )
    return {
        "languages": QualityTable(
            "Other languages", columns, rated, "With the multilingual embedding. The translations are a machine's."
        ),
        "translations": QualityTable("Between two languages", ("× 100", "Pairs", "Ours"), across),
    }

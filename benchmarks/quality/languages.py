"""The quality in other languages, and between two."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.fit_calibration import scores
from benchmarks.quality import meaning_data as sets
from benchmarks.quality import translated_data
from benchmarks.quality.documents import rsd_row, swissgov_row
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning import Checked, checked, planted_first, row_of
from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.similarity import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.models.inference.registry import MULTILINGUAL
from synwmd_core.pairs.alignment.aligner import align
from synwmd_core.pairs.rating.fitting import accuracy_of
from synwmd_core.text.languages.registry import languages_of


def _title(language: str) -> str:
    return "–".join(dict.fromkeys(own.title for own in languages_of(language)))


def _meaning_row(title: str, results: Sequence[Checked]) -> list[Figure]:
    row = row_of(title, results)
    cosine = percent(roc_auc_score([x.pair.kept for x in results], [x.cosine for x in results]))
    return [*row[:4], cosine, *row[5:]]


def translated_meaning_table(data: Path) -> dict[str, QualityTable]:
    groups = {
        "DEMETR test, source against translation": sets.by_label(sets.demetr_sources(data, "test"), 250, 300),
        "REFreSD test, no difference against some": sets.refresd(data, "test"),
        "Short everyday pairs (model-labelled)": sets.translated("test"),
    }
    demetr, *others = (
        on_all_cores(partial(checked, MULTILINGUAL), sorted(pairs, key=lambda x: str(x.language)), MULTILINGUAL)
        for pairs in groups.values()
    )
    rows = list(map(_meaning_row, groups, (demetr, *others)))
    rows[1:1] = [
        _meaning_row(f"… {languages_of(language)[0].title}", list(own))
        for language, own in groupby(demetr, lambda x: x.pair.language)
    ]
    columns = (
        "× 100",
        "Pairs",
        "ROC AUC",
        "Inference model alone",
        "Multilingual cosine",
        "Changed, but called same",
        "Kept, and called same",
    )
    note = (
        "The dev files of both sets, and other everyday pairs, are in the fit; the rivals had no such data. DEMETR's "
        "changed pairs are a seeded sample, and one language's ROC AUC is good to about ±7. The heaviest change is "
        f"DEMETR's planted error in {planted_first(demetr)}%."
    )
    return {"meaning-translated": QualityTable("The meaning check in other languages", columns, rows, note)}


def translated_documents_table(data: Path) -> dict[str, QualityTable]:
    rows = [rsd_row(data, "ists_de", _title("en,de"), "en,de")]
    rows += [swissgov_row(data, code, _title(f"en,{code}")) for code in ("de", "fr")]
    return {
        "documents-translated": QualityTable(
            "Documents and their translations",
            ("× 100", "Pairs", "Ours"),
            rows,
            "Without an inference model, the same SwissGov pages have 25.3 and 25.1.",
        )
    }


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

"""The runs behind each table and figure of the two papers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.papers import data
from synwmd_core.datasets.evaluation import metrics
from synwmd_core.datasets.evaluation.classification import cross_validate
from synwmd_core.datasets.evaluation.tuning import grid_for, similarities, tune
from synwmd_core.datasets.search.index import SearchIndex
from synwmd_core.pairs.analysis.vectors import word_vectors
from synwmd_core.pairs.methods.flow_table import FlowRecipe
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

Values = dict[str, float]

STATIC = ("spacy-lg", data.WORD2VEC_SAMPLE, "word2vec")
EMBEDDINGS = (*STATIC, "minilm", "bert", "simcse")
_WMD = ("wmd-l2", "wmd-cos", "wrd", "wmd-l2-idf", "wmd-cos-idf")
_CALIBRATION_PAIRS = ("99", "129")


@dataclass(frozen=True)
class PaperRun:
    """One method with one embedding, measured for one row of a table."""

    table: str
    embedding: str
    label: str
    measure: Callable[["PaperRun", Path], Values]
    files: tuple[str, ...]
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.table}/{self.embedding}/{self.label}"

    @property
    def settings(self) -> Settings:
        return Settings(embedding=self.embedding).updated(self.changes)

    def scorer(self, path: Path) -> Scorer:
        """It does no whitening of its own, since ``data.sentences_of`` has done that."""
        settings = self.settings.updated({"embedding": data.embedding_name(self.embedding), "whitening": "none"})
        return Scorer(settings, data.table_of(path, FlowRecipe.of(settings)) if settings.flow == "dataset" else None)

    @property
    def whitens(self) -> bool:
        return self.settings.whitening == "dataset"


def _with_mean(values: Values) -> Values:
    return values | {"Mean": float(np.mean(list(values.values())))}


def _spearman(run: PaperRun, folder: Path) -> Values:
    values = {}
    for name, file in data.STS.items():
        examples = data.examples_of(folder / file, run.embedding, run.whitens)
        scores = similarities(run.scorer(folder / file), examples)
        values[name] = 100 * (metrics.spearman(scores, [example.gold for example in examples]) or 0)
    return _with_mean(values)


def _spread(run: PaperRun, folder: Path) -> Values:
    """The mean cosine distance between two words of one sentence."""
    values = {}
    for name, file in data.STS.items():
        context = run.scorer(folder / file).context
        sentences, _ = data.sentences_of(folder / file, run.embedding, run.whitens)
        means = []
        for sentence in sentences:
            words = context.words_of(sentence)
            if len(words) > 1:
                units = word_vectors(sentence, words).units()
                distances = 1 - units.dot(units)
                ordered_pairs = len(words) * (len(words) - 1)
                means.append(distances.sum() / ordered_pairs)
        values[name] = float(np.mean(means))
    return _with_mean(values)


def _neighbours(name: str, run: PaperRun, folder: Path) -> Values:
    path = folder / data.CLASSIFICATION[name]
    index = SearchIndex(run.scorer(path), data.sentences_of(path, run.embedding)[0], memory=4 << 30)
    result = cross_validate(index, data.labels_of(path))
    return {name: 100 * result.accuracy, f"{name} k": result.best_k, f"{name} n": result.count}


def _stss(run: PaperRun, folder: Path) -> Values:
    path = folder / data.STSS
    examples = data.examples_of(path, run.embedding)
    scores = similarities(run.scorer(path), examples)
    gold = np.array([example.gold for example in examples])
    kept = np.array([pair.cells[0].strip() not in _CALIBRATION_PAIRS for pair in data.rated_pairs(path)])
    return {
        f"Pearson, n = {int(mask.sum())}": metrics.pearson(scores[mask], gold[mask]) or 0
        for mask in (kept, np.ones_like(kept))
    }


def _msrp(run: PaperRun, folder: Path, tuned: bool = False) -> Values:
    train, test = (data.examples_of(folder / file, run.embedding) for file in run.files)
    scorer = run.scorer(folder / data.MSRP_TRAIN)
    # An empty grid chooses only the threshold.
    scorer = tune(scorer, train, test, grid_for(scorer.entry.name) if tuned else {}).scorer
    scores = similarities(scorer, test)
    gold = [example.gold for example in test]
    settings = scorer.settings
    made = metrics.decisions(scores, gold, settings.threshold or 0)
    values = {
        "Precision": made.precision or 0,
        "Recall": made.recall or 0,
        "F1": made.f1 or 0,
        "Accuracy": made.accuracy,
        "Threshold": made.threshold,
        "Accuracy at 0.5": metrics.decisions(scores, gold).accuracy,
    }
    if tuned:
        values |= {"alpha": settings.alpha, "kappa": settings.kappa, "iota": settings.iota}
    return values


def _sts_runs(embedding: str) -> Iterator[PaperRun]:
    shared = {
        "flow": "dataset",
        "whitening": "dataset" if embedding == "bert" else "none",
    }

    def run(
        table: str, label: str, measure: Callable[[PaperRun, Path], Values] = _spearman, **changes: Any
    ) -> PaperRun:
        files = tuple(data.STS.values())
        return PaperRun(table, embedding, label, measure=measure, files=files, changes=shared | changes)

    for method in ("mean-vector", *_WMD, "bertscore", "synwmd-swf", "synwmd"):
        yield run("synwmd-table-1", method, method=method)
    yield run("synwmd-table-1", "synwmd, default flow table", flow="default")
    yield run("synwmd-table-1", "synwmd, stop words dropped", drop_stop_words=True)
    for context in ("ngrams", "subtrees"):
        yield run("synwmd-table-2", context, distance_context=context)
    for context in ("tree", "window"):
        for hops in range(1, 7):
            yield run("synwmd-figure-4", f"{context} {hops}", method="synwmd-swf", flow_context=context, flow_hops=hops)
    yield run("synwmd-figure-5", "spread", _spread)


def _hybrid_runs(embedding: str) -> Iterator[PaperRun]:
    for method in ("mean-vector", "hybrid"):
        yield PaperRun(
            "hybrid-table-1", embedding, method, measure=_stss, files=(data.STSS,), changes={"method": method}
        )

    msrp_run = partial(PaperRun, "hybrid-table-2", embedding, files=(data.MSRP_TRAIN, data.MSRP_TEST))
    methods = ["sif", "semantic-order", "mean-vector", "hybrid"]
    if embedding == "spacy-lg":
        # These two use no vectors, so one embedding is enough.
        methods = ["jaccard", "word-order", *methods]
    for method in methods:
        yield msrp_run(method, measure=_msrp, changes={"method": method})
    yield msrp_run("hybrid, tuned on train", measure=partial(_msrp, tuned=True), changes={"method": "hybrid"})


def all_runs() -> Iterator[PaperRun]:
    """Grouped by embedding, so that each is read from the disk once; the slowest come last."""
    for embedding in EMBEDDINGS:
        yield from _sts_runs(embedding)
        if embedding in (*STATIC, "minilm"):
            yield from _hybrid_runs(embedding)
    changes = {"flow": "dataset", "drop_stop_words": True, "damping": 0.1, "subtree_weight": 0.1}
    smallest_first = ("SST2", "SST5", "CR", "MR")
    for methods in (("synwmd",), _WMD):
        for name, embedding, method in product(smallest_first, STATIC, methods):
            yield PaperRun(
                table="synwmd-table-3",
                embedding=embedding,
                label=f"{method}/{name}",
                measure=partial(_neighbours, name),
                files=(data.CLASSIFICATION[name],),
                changes=changes | {"method": method},
            )

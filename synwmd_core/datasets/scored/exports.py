"""A scored dataset as a file: what ``score`` writes, with the second method and the predicted label."""

from synwmd_core.datasets.batch.output import extra_columns, original_of, result_columns, result_row
from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.tables.writing import Format, table_bytes


def dataset_bytes(dataset: ScoredDataset, form: Format) -> bytes:
    extras = dict(extra_columns(dataset.file, dataset.wanted))
    if not dataset.wanted.documents:
        rivals = {id(row.pair): row.rival for row in dataset.rows}
        name = "second_model" if dataset.has_two_models else dataset.rival.settings.method.replace("-", "_")
        extras[f"similarity_{name}"] = lambda pair, _: rivals[id(pair)]
    if dataset.evaluation and dataset.evaluation.decisions:
        threshold = dataset.evaluation.decisions.threshold

        def predicted(_: Pair, score: PairScore) -> int | None:
            return None if score.similarity is None else int(score.similarity >= threshold)

        extras["predicted"] = predicted
    rows = (result_row(dataset.file, row.pair, row.score, extras) for row in dataset.rows)
    return table_bytes(result_columns(dataset.file, extras), rows, form, original_of(dataset.file, extras))

"""Fits each model's line from its log odds to the chance that a claim is backed, on held-out answers."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import answers, rated_data
from benchmarks.quality.answers import Labelled
from benchmarks.quality.meaning_cache import on_all_cores
from benchmarks.quality.meaning_data import records
from benchmarks.training.answers.assistants import all_records, is_held_out
from benchmarks.training.answers.summaries import QAGS_TRAINED
from synwmd_core.documents.answers.verdicts import Line
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.meaning.chances import UNTRAINED

SOURCE = "Model-labelled answers; QAGS dev (Wang, Cho and Lewis 2020)"
_WEIGHT_OF_A_FAULT = 2
"""A fault that passes costs more than a false alarm."""


def held_out_answers(folder: str) -> Iterator[Labelled]:
    """Each backed answer, its harmless edits, its faults and its false refusal."""
    for fields in filter(is_held_out, all_records(folder)):
        text = fields["answer"]
        item = Labelled(fields["contexts"], text, True, fields["question"], language=fields.get("languages"))
        yield item
        yield from (item._replace(answer=text.replace(old, new, 1)) for old, new in fields.get("harmless", ())[:1])
        for old, new, kind in fields["faults"][:3]:
            yield item._replace(answer=text.replace(old, new, 1), is_backed=False, fault=new, kind=kind)
        if refusal := fields.get("refusal"):
            yield item._replace(answer=refusal, is_backed=False, fault=refusal, kind="false_refusal")


def held_out_summaries(data: Path) -> Iterator[Labelled]:
    for name in ("cnndm", "xsum"):
        articles = records(data / "qags" / f"{name}-dev.jsonl")
        for article in articles[math.ceil(QAGS_TRAINED * len(articles)) :]:
            yield from (Labelled(article["source"], own["text"], bool(own["supported"])) for own in article["claims"])


def fit_line(model: str, items: list[Labelled]) -> Line:
    """A wrong result is left out, since the model is not meant to find it."""
    items = [item for item in items if item.kind != "arithmetic"]
    found = on_all_cores(partial(answers.judged, model), items, model)
    odds, labels = [[min(own.log_odds for own in claims)] for claims in found], [item.is_backed for item in items]
    share = sum(labels) / len(labels)
    weights = {True: 1 / share, False: _WEIGHT_OF_A_FAULT / (1 - share)}
    fitted = LogisticRegression(class_weight=weights).fit(odds, labels)
    line = Line(round(float(fitted.coef_[0, 0]), 3), round(float(fitted.intercept_[0]), 3))
    print(f"{model}: ROC AUC {roc_auc_score(labels, odds):.3f} on {len(items)} answers, {line}")
    return line


def main() -> None:
    english = [*held_out_answers("answers"), *held_out_summaries(rated_data.data_folder(__doc__))]
    lines = {UNTRAINED: Line(slope=1.0, shift=0.0)}
    for model in models.MODELS:
        others = sorted(held_out_answers("translated-answers"), key=lambda item: str(item.language))
        in_english = [item._replace(language="en,de") for item in english[::4]]
        lines[model] = fit_line(model, [*others, *in_english] if model == models.MULTILINGUAL else english)
    ship_models("answers", {model: {"line": line._asdict()} for model, line in lines.items()}, SOURCE)


if __name__ == "__main__":
    main()

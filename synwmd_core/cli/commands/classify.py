"""synwmd classify: k nearest neighbours on labelled sentences."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from synwmd_core.cli import file_options
from synwmd_core.cli.file_arguments import reads
from synwmd_core.cli.options import Commands, add_command
from synwmd_core.cli.setting_options import add_settings, settings_from
from synwmd_core.errors import InputError
from synwmd_core.text.limits import check_sentence

SCHEMA = 1
_MAX_SENTENCES = 100_000


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "classify",
        summary="label a sentence by the most similar labelled sentences",
        operands="PATH [options]",
        description="Label sentences by a vote of their k nearest neighbours, and test the accuracy.",
        examples={
            "Cross-validate every k from 1 to 30": "synwmd classify reviews.csv",
            "Label a new sentence": 'synwmd classify reviews.csv --sentence "It broke in a week"',
        },
    )
    examples = parser.add_argument_group("what to classify")
    reads(
        examples,
        "path",
        metavar="PATH",
        type=Path,
        help="A file of sentences with their labels, or a folder with one file of sentences for each label.",
    )
    examples.add_argument(
        "--sentence", metavar="TEXT", help="Label this sentence, and list the neighbours that decided its label."
    )
    examples.add_argument(
        "--k",
        type=int,
        metavar="N",
        help="With --sentence, let this many neighbours vote, and skip the cross-validation. Default: the best k.",
    )
    examples.add_argument("--folds", type=int, metavar="N", help="Cross-validate in this many folds. Default: 10.")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="Print the result as JSON.")
    file_options.add_layout(
        parser,
        pairs=False,
        columns_help="Take the sentences and the labels from these two columns, given by name or by number from 1.",
    )
    add_settings(parser)
    parser.set_defaults(run=run)


def _check(arguments: argparse.Namespace) -> None:
    if arguments.sentence is not None:
        check_sentence(arguments.sentence)
    if arguments.k is not None and (arguments.k < 1 or arguments.sentence is None):
        raise InputError("--k is a number from 1, and goes with --sentence. Without one, every k up to 30 is tried.")
    if arguments.columns and len(arguments.columns) != 2:
        raise InputError("--columns takes two names here. Use --columns TEXT LABEL.")


def run(arguments: argparse.Namespace) -> None:
    settings = settings_from(arguments)
    _check(arguments)
    from synwmd_core.datasets.batch.corpus import analysed_dataset, one_language
    from synwmd_core.datasets.evaluation.classification import check_classes, cross_validate, votes
    from synwmd_core.datasets.files.labelled import read_labelled
    from synwmd_core.datasets.search.index import SearchIndex

    file = read_labelled(
        arguments.path,
        columns=arguments.columns,
        header=arguments.header,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
    )
    file_options.warn(file.notes)
    examples = file.examples
    labels = [example.label for example in examples]
    if len(examples) > _MAX_SENTENCES:
        raise InputError(f"{file.name} has {len(examples):,} sentences; the limit is {_MAX_SENTENCES:,}. Use a sample.")
    folds = min(10, len(labels)) if arguments.folds is None else arguments.folds
    if arguments.k is None:
        check_classes(labels, folds)
    scorer, sentences = analysed_dataset(one_language(settings), [example.text for example in examples], file.name)
    index = SearchIndex(scorer, sentences)
    result: dict[str, Any] = {"schema": SCHEMA, "n": len(labels), "classes": sorted(set(labels))}
    if arguments.k is None:
        tested = cross_validate(index, labels, folds)
        result |= {"folds": folds, "best_k": tested.best_k, "accuracy": tested.accuracy, "majority": tested.majority}
        result["accuracy_by_k"] = dict(enumerate(tested.accuracies, start=1))
    if arguments.sentence is not None:
        hits = index.nearest(scorer.analyse([arguments.sentence])[0], arguments.k or result["best_k"])
        result["label"] = votes([labels[hit.place] for hit in hits])[-1]
        result["neighbours"] = [examples[hit.place]._asdict() | {"similarity": hit.similarity} for hit in hits]
    result["settings"] = scorer.settings.to_dict()
    print(json.dumps(result, ensure_ascii=False) if arguments.json else "\n".join(_summary(result)))


def _summary(result: dict[str, Any]) -> Iterator[str]:
    if "label" in result:
        neighbours = result["neighbours"]
        agreeing = sum(neighbour["label"] == result["label"] for neighbour in neighbours)
        yield f"Label: {result['label']} ({agreeing} of the {len(neighbours)} nearest)"
        for neighbour in neighbours:
            on_one_line = " ".join(neighbour["text"].split())
            yield f"  {neighbour['similarity']:.3f}  {neighbour['label']}  {on_one_line}"
    if "accuracy" not in result:
        return
    yield (
        f"Accuracy {result['accuracy']:.2%} at k = {result['best_k']}, over {result['folds']} folds of {result['n']:,} "
        f"sentences in {len(result['classes'])} classes. The commonest class alone gives {result['majority']:.2%}."
    )
    yield "k is the best on these same folds, so the figure flatters a little."
    if "label" not in result:
        yield "\n k  accuracy"
        yield from (f"{k:2}  {accuracy:8.2%}" for k, accuracy in result["accuracy_by_k"].items())

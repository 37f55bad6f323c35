"""Writes the examples that one inference model is trained on.

python -m benchmarks.training.prepare --data DATA --out english.jsonl.gz
python -m benchmarks.training.prepare --data DATA --out multilingual.jsonl.gz --catalogues WHEELS
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.quality.rated_data import add_data_option
from benchmarks.training import public
from benchmarks.training.answers import summaries
from benchmarks.training.answers.assistants import assistant_examples
from benchmarks.training.catalogues import catalogue_examples, without_measured
from benchmarks.training.examples import Example, write_examples
from benchmarks.training.revisions import revision_examples

_ENGLISH_IN_MULTILINGUAL = 0.45
_TRANSLATIONS_SHOWN = 2
"""They would else be lost among the catalogues' strings."""
_ALSO_THE_WAY_THAT_FOLLOWS = 0.35


def _one_way(example: Example, random: Random) -> Iterator[Example]:
    """The example in one direction, where the answer of each is known. The other would mostly teach the same."""
    either = random.choice((example, example.turned()))
    if example.relation in ("stronger", "weaker"):
        adding = example if example.relation == "stronger" else example.turned()
        yield adding._replace(relation="open")
        if random.random() < _ALSO_THE_WAY_THAT_FOLLOWS:
            yield adding.turned()._replace(relation="backed")
    elif answer := {"same": "backed", "conflict": "denied", "different": "open"}.get(example.relation):
        yield either._replace(relation=answer)
    else:
        yield example


def _english(data: Path, random: Random) -> list[Example]:
    revisions = revision_examples("revisions", random)
    return [
        *revisions,
        *public.english_examples(data, random),
        *assistant_examples("answers", random),
        *summaries.passage_examples(revisions, random),
        *summaries.sentence_examples(random),
        *summaries.spliced_examples(data, random),
        *summaries.public_examples(data),
    ]


def all_examples(data: Path, catalogues: Path | None, seed: int) -> list[Example]:
    """With ``catalogues``, those for the multilingual model."""
    random = Random(seed)
    examples = _english(data, random)
    if catalogues:
        examples = random.sample(examples, round(_ENGLISH_IN_MULTILINGUAL * len(examples)))
        examples += catalogue_examples(catalogues, random)
        for _ in range(_TRANSLATIONS_SHOWN):
            examples += revision_examples("translations", random)
            examples += assistant_examples("translated-answers", random)
            examples += public.translated_examples(data, random)
        examples = without_measured(examples)
    return [directed for example in examples for directed in _one_way(example, random)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_data_option(parser)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--catalogues", type=Path, help="a folder of wheels; adds the examples in other languages")
    parser.add_argument("--seed", type=int, default=0, help="another one draws other variations of the examples")
    arguments = parser.parse_args()
    examples = all_examples(arguments.data, arguments.catalogues, arguments.seed)
    write_examples(examples, arguments.out)
    for source, count in Counter(example.source for example in examples).items():
        print(f"{source}: {count:,}")


if __name__ == "__main__":
    main()

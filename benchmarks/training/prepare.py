"""Writes the examples that one inference model is trained on.

python -m benchmarks.training.prepare --data DATA --out english.jsonl.gz
python -m benchmarks.training.prepare --data DATA --out multilingual.jsonl.gz --multilingual
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.quality.rated_data import add_data_option
from benchmarks.training import answers, public
from benchmarks.training.examples import Example, write_examples
from benchmarks.training.revisions import revision_examples

_SHARES = {
    "long-sentences": 0.6,
    "paws": 0.45,
    "stsb": 0.4,
    "answers": 0.25,
    "passages": 0.3,
    "qags": 0.3,
    "summedits-sources": 0.3,
    "stsb-multi": 0.5,
}
"""How much is taken of the sets that are long or easy, and so teach little for the time that they cost."""
_ENGLISH_IN_MULTILINGUAL = 0.1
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


def all_examples(data: Path, *, is_multilingual: bool) -> list[Example]:
    random = Random(0)
    revisions = revision_examples("revisions", random)
    examples = [
        *revisions,
        *public.english_examples(data, random),
        *answers.answer_examples(),
        *answers.passage_examples(revisions, random),
        *answers.summary_examples(data),
    ]
    if is_multilingual:
        examples = random.sample(examples, round(_ENGLISH_IN_MULTILINGUAL * len(examples)))
        examples += revision_examples("translations", random)
        examples += public.translated_examples(data, random)
    taken = [own for own in examples if random.random() < _SHARES.get(own.source, 1)]
    return [directed for example in taken for directed in _one_way(example, random)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_data_option(parser)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--multilingual", action="store_true", help="add the examples in other languages")
    arguments = parser.parse_args()
    examples = all_examples(arguments.data, is_multilingual=arguments.multilingual)
    write_examples(examples, arguments.out)
    for source, count in Counter(example.source for example in examples).items():
        print(f"{source}: {count:,}")


if __name__ == "__main__":
    main()

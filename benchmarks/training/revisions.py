"""Examples from the model-labelled records in ``data/``, whose format is in ``data/README.md``."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.quality.meaning_data import records
from benchmarks.training.examples import Example, Spans
from synwmd_core.pairs.meaning.questions import with_context

DATA = Path(__file__).parent / "data"

_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\S")
"""Each character of Chinese or Japanese counts as a word."""
_CHANGE_ALONE = 0.2
"""How often a change is also shown as the only edit."""
_HARMLESS_ALONE = 0.35
_HARMLESS_BESIDE_A_CHANGE = 0.3
_RETYPED = 0.1


def differing(old: str, new: str) -> tuple[Spans, Spans]:
    """What is left of each text without the words with which both start and end."""
    words = [list(_WORD.finditer(text)) for text in (old, new)]
    for end in (0, -1):
        while all(words) and words[0][end][0].casefold() == words[1][end][0].casefold():
            for own in words:
                own.pop(end)
    in_old, in_new = ([(own[0].start(), own[-1].end())] if own else [] for own in words)
    return in_old, in_new


def _edited(text: str, old: str, new: str) -> str:
    return re.sub(" {2,}", " ", text.replace(old, new, 1)).strip()


def _place_of(words: str, text: str) -> Spans | None:
    if not words:
        return []
    return [(text.index(words), text.index(words) + len(words))] if text.count(words) == 1 else None


def _of_record(record: dict[str, Any], source: str, random: Random) -> Iterator[Example]:
    a, b = with_context(record["a"], record.get("context", "")), record["b"]
    rewordings = [_edited(b, old, new) for old, new in record["harmless"]]
    for faithful in (b, *rewordings):
        yield Example(a, faithful, "same", source)
    for reworded in rewordings:
        if random.random() < _HARMLESS_ALONE:
            yield Example(b, reworded, "same", source)
    for old, new, kind, relation, words_in_a in record["changes"]:
        untouched = [text for text in rewordings if text.count(old) == 1 and _is_apart(b, text, old)]
        faithful = random.choice(untouched) if untouched and random.random() < _HARMLESS_BESIDE_A_CHANGE else b
        changed = _edited(faithful, old, new)
        in_faithful, in_changed = differing(faithful, changed)
        yield Example(a, changed, relation, source, _place_of(words_in_a, a), in_changed, kind)
        if random.random() < _CHANGE_ALONE:
            yield Example(faithful, changed, relation, source, in_faithful, in_changed, kind)


def _is_apart(text: str, reworded: str, words: str) -> bool:
    """Whether the rewording is well clear of these words, so that an edit of them still does what its label says."""
    start = text.index(words)
    surroundings = text[max(0, start - 15) : start + len(words) + 15]
    return surroundings in reworded


def moved(spans: Spans | None, by: int) -> Spans | None:
    return None if spans is None else [(start + by, end + by) for start, end in spans]


def _among(example: Example, others: Sequence[tuple[str, str]], random: Random) -> Example:
    """The example at a random place among pairs of sentences that keep their meaning."""
    place = random.randint(0, len(others))
    before_a, before_b = ("".join(f"{pair[side]} " for pair in others[:place]) for side in (0, 1))
    after_a, after_b = ("".join(f" {pair[side]}" for pair in others[place:]) for side in (0, 1))
    return example._replace(
        a=before_a + example.a + after_a,
        b=before_b + example.b + after_b,
        marks_a=moved(example.marks_a, len(before_a)),
        marks_b=moved(example.marks_b, len(before_b)),
    )


def _of_several(own: Sequence[Example], others: Sequence[Example], random: Random) -> Iterator[Example]:
    """What one record cannot show: an edit in a paragraph, a whole sentence added, and unrelated texts.

    ``own`` are the examples of one record, and ``others`` are two faithful pairs of other records from its field.
    """
    faithful, other = own[0], others[0]
    draw = random.random()
    if draw < 0.5:
        neighbours = [(pair.a, random.choice((pair.a, pair.b))) for pair in others[: random.randint(1, 2)]]
        yield _among(random.choice(own), neighbours, random)
    elif draw < 0.6:
        yield _among(faithful._replace(marks_a=[], marks_b=[]), [(other.a, other.b)], random)
    elif draw < 0.7:
        is_last = random.random() < 0.7
        longer = f"{faithful.b} {other.b}" if is_last else f"{other.b} {faithful.b}"
        marks = moved([(0, len(other.b))], len(faithful.b) + 1 if is_last else 0)
        yield Example(faithful.a, longer, "stronger", faithful.source, [], marks, "detail")
    elif draw < 0.8:
        yield Example(faithful.a, other.b, "different", faithful.source)


def _retyped(example: Example, random: Random) -> Example:
    """In capitals, or without a last full stop, as headings, cells and disclaimers are."""
    a, b = example.a, example.b
    a, b = random.choice(
        [
            (a.upper(), b.upper()),
            (a, b.upper()),
            (a.removesuffix("."), b),
            (a, b.removesuffix(".")),
            (a.removesuffix("."), b.removesuffix(".")),
        ]
    )
    # Upper case can lengthen a text, which would move its marks.
    return example._replace(a=a, b=b) if len(a) <= len(example.a) and len(b) <= len(example.b) else example


def revision_examples(folder: str, random: Random) -> list[Example]:
    """The examples of every file in this folder of ``data/``."""
    by_field = defaultdict(list)
    for path in sorted((DATA / folder).glob("*.jsonl")):
        for record in records(path):
            field = (path.stem, record.get("languages", ""))
            by_field[field].append(list(_of_record(record, path.stem, random)))
    examples = []
    for field_examples in by_field.values():
        sentences = [own for own in field_examples if own[0].a.endswith(".") and own[0].b.endswith(".")]
        examples += [example for own in field_examples for example in own]
        for own in sentences if len(sentences) > 2 else ():
            others = [other[0] for other in random.sample(sentences, 3) if other is not own]
            examples += _of_several(own, others, random)
    return [_retyped(example, random) if random.random() < _RETYPED else example for example in examples]

"""One-way examples without a question: summaries, spliced sentences, and revisions against a passage."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.quality.meaning_data import records
from benchmarks.training import public
from benchmarks.training.answers.assistants import all_records, is_held_out
from benchmarks.training.answers.records import Record
from benchmarks.training.answers.tagged import FAULTS, SOMEWHERE, Case, Tagged, overlap
from benchmarks.training.examples import Example
from benchmarks.training.revisions import differing

QAGS_TRAINED = 0.8
"""The share of each dev file, from its start."""
_QAGS_SHOWN = 2
_IN_A_PASSAGE = 4000
_SPLICES_A_SOURCE = 3
_JOINTS = frozenset("in on at to of for with from by after was were has had is said".split())  # noqa: SIM905


def _case(source: str, answer: Tagged) -> Case:
    return Case([source], "", answer)


def _unbacked(text: str) -> Tagged:
    return Tagged(text, {SOMEWHERE: [(0, len(text))]})


def passage_examples(revisions: Sequence[Example], random: Random) -> Iterator[Example]:
    """A revised sentence against a passage that holds its original among other sentences."""
    sentences = [example for example in revisions if example.a.endswith(".") and len(example.a) < 300]
    for example in random.sample(sentences, _IN_A_PASSAGE):
        others = [other.a for other in random.sample(sentences, random.randint(0, 4))]
        others.insert(random.randint(0, len(others)), example.a)
        if example.relation in ("same", "weaker"):
            answer = Tagged(example.b, {})
        elif example.marks_b:
            answer = Tagged(example.b, {"denied" if example.relation == "conflict" else "unbacked": example.marks_b})
        else:
            answer = _unbacked(example.b)
        yield _case(" ".join(others), answer).example("passages")


def _articles(data: Path) -> Iterator[dict[str, Any]]:
    for name in ("cnndm", "xsum"):
        articles = records(data / "qags" / f"{name}-dev.jsonl")
        yield from articles[: math.ceil(QAGS_TRAINED * len(articles))]


def public_examples(data: Path) -> Iterator[Example]:
    """The dev files of QAGS and SummEdits. A fifth of their sources is held out."""
    for article in _articles(data):
        for claim in _QAGS_SHOWN * article["claims"]:
            answer = Tagged(claim["text"], {}) if claim["supported"] else _unbacked(claim["text"])
            yield _case(article["source"], answer).example("qags")
    sources = {row["source"]: row["text"] for row in records(data / "summedits" / "sources.jsonl")}
    for row in records(data / "summedits" / "dev.jsonl"):
        if not public.is_held_out(row["source"]):
            _, edit = differing(row["original"], row["edited"])
            labels = {} if row["consistent"] else {SOMEWHERE: edit or [(0, len(row["edited"]))]}
            yield _case(sources[row["source"]], Tagged(row["edited"], labels)).example("summedits-sources")


def _summaries() -> list[Record]:
    return [Record(fields) for fields in all_records("answers") if not (fields["question"] or is_held_out(fields))]


def _as_in_qags(text: str) -> str:
    """Its articles are in lower case, and the model must not take that for a sign of its labels."""
    return text.capitalize() if len(text.capitalize()) == len(text) else text


def sentence_examples(random: Random) -> Iterator[Example]:
    """Each edited sentence of our summaries alone, as a one-line summary is."""
    for record in _summaries():
        source = " ".join(record.fields["contexts"])
        for answer in (*record.backed(), *record.faulty()):
            _, edit = differing(record.answer.text, answer.text)
            sentences = answer.sentences()
            faults = answer.spans(*FAULTS, SOMEWHERE)
            chosen = [span for span in sentences if any(overlap(span, own) for own in faults or edit)] or sentences
            for start, end in chosen if faults or not edit else chosen[:1]:
                alone = answer.replaced(end, len(answer.text), Tagged("", {})).replaced(0, start, Tagged("", {}))
                if bool(alone.spans(*FAULTS, SOMEWHERE)) != bool(faults):
                    continue
                if random.random() < 0.3:
                    yield _case(_as_in_qags(source), alone._replace(text=_as_in_qags(alone.text))).example("sentences")
                else:
                    yield _case(source, alone).example("sentences")


def spliced_examples(data: Path, random: Random) -> Iterator[Example]:
    """The start of one sentence with the end of another, which a model tends to take on trust, beside true extracts."""
    sources = [article["source"] for article in _articles(data)]
    sources += [record.fields["contexts"][0] for record in _summaries()]
    for source in sources:
        sentences = [source[slice(*span)].split() for span in Tagged(source, {}).sentences()]
        joints = [
            (words, place)
            for words in sentences
            for place, word in enumerate(words)
            if word in _JOINTS and 2 <= place <= 14 and 2 < len(words) - place < 18
        ]
        splices = [
            (first, place, second[other + 1 :])
            for first, place in joints
            for second, other in joints
            if first is not second and first[place] == second[other] and first[place + 1] != second[other + 1]
        ]
        for first, place, ending in random.sample(splices, min(len(splices), _SPLICES_A_SOURCE)):
            start, end = " ".join(first[: place + 1]), " ".join(ending)
            spliced = Tagged(f"{start} {end}", {"unbacked": [(len(start) + 1, len(start) + 1 + len(end))]})
            yield _case(source, spliced).example("spliced")
            yield _case(source, Tagged(" ".join(first), {})).example("spliced")

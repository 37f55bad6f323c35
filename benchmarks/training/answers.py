"""Examples for the one-way question, so that a trained model can still say whether a passage backs a claim."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from benchmarks.quality.meaning_data import records
from benchmarks.training.examples import Example
from benchmarks.training.public import is_held_out
from benchmarks.training.revisions import DATA, differing

_IN_A_PASSAGE = 2000


def answer_examples() -> Iterator[Example]:
    """The model-labelled answers, each against its numbered passages and its question."""
    for path in sorted((DATA / "answers").glob("*.jsonl")):
        for record in records(path):
            passages = [f"[{number}] {text}" for number, text in enumerate(record["contexts"], 1)]
            premise = " ".join([*passages, f"Question: {record['question']}"])
            answer = record["answer"]
            yield Example(premise, answer, "backed", "answers")
            for old, new, _ in record["faults"]:
                faulty = answer.replace(old, new, 1)
                _, marks = differing(answer, faulty)
                yield Example(premise, faulty, "unbacked", "answers", marks_b=marks or None)


def passage_examples(revisions: Sequence[Example], random: Random) -> Iterator[Example]:
    """A revised sentence against a passage that holds its original among other sentences."""
    sentences = [example for example in revisions if example.a.endswith(".") and len(example.a) < 300]
    for example in random.sample(sentences, _IN_A_PASSAGE):
        others = [other.a for other in random.sample(sentences, random.randint(1, 5))]
        others.insert(random.randint(0, len(others)), example.a)
        passage = " ".join(others)
        if example.relation in ("same", "weaker"):
            yield Example(passage, example.b, "backed", "passages")
        else:
            yield Example(passage, example.b, "unbacked", "passages", marks_b=example.marks_b or None)


def summary_examples(data: Path) -> Iterator[Example]:
    """The dev files of QAGS and SummEdits. A fifth of their sources is held out."""
    for name in ("cnndm", "xsum"):
        articles = records(data / "qags" / f"{name}-dev.jsonl")
        for article in articles[: math.ceil(0.8 * len(articles))]:
            for claim in article["claims"]:
                relation = "backed" if claim["supported"] else "unbacked"
                yield Example(article["source"], claim["text"], relation, "qags")
    sources = {row["source"]: row["text"] for row in records(data / "summedits" / "sources.jsonl")}
    for row in records(data / "summedits" / "dev.jsonl"):
        if not is_held_out(row["source"]):
            relation = "backed" if row["consistent"] else "unbacked"
            yield Example(sources[row["source"]], row["edited"], relation, "summedits-sources")

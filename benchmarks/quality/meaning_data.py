"""The pairs on which the meaning check is fitted and measured."""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

CRITICAL = ("numbers_replaced", "gender", "addition", "antonym", "negation", "ne_replaced")
_CODES = {"chinese_simple": "zh", "czech": "cs", "french": "fr", "german": "de", "hindi": "hi", "italian": "it"}
_CODES |= {"japanese": "ja", "polish": "pl", "russian": "ru", "spanish": "es"}
CASES = Path(__file__).parent / "cases"


class Judged(NamedTuple):
    a: str
    b: str
    kept: bool
    """Whether the meaning is the same."""
    kind: str = ""
    planted: tuple[Span, ...] = ()
    """Where B differs from its faithful version."""
    deleted: frozenset[str] = frozenset()
    """The words that its faithful version has more often."""
    language: str | None = None

    def is_planted(self, change: Change) -> bool:
        if change.b is None:
            return change.a is not None and not self.deleted.isdisjoint(_words(self.a[slice(*change.a)]))
        return any(change.b[0] < end and start < change.b[1] for start, end in self.planted)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", re.sub("n['’]t", " not", text.lower())))


def records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def clauses(name: str) -> list[Judged]:
    """Model-labelled."""
    return [Judged(row["sentence1"], row["sentence2"], row["label"] == 1) for row in records(CASES / f"{name}.jsonl")]


def everyday(split: str) -> list[Judged]:
    """Model-labelled, and written without sight of the rules. The training pairs name the words that changed."""
    pairs = []
    for row in records(CASES / f"everyday-{split}.jsonl"):
        a, b, changed = row["sentence1"], row["sentence2"], row.get("changed", "")
        planted = ((b.index(changed), b.index(changed) + len(changed)),) if changed else ()
        deleted = frozenset(_words(a) - _words(b)) if row["label"] == 0 and not changed else frozenset()
        pairs.append(Judged(a, b, row["label"] == 1, row.get("kind", ""), planted, deleted))
    return pairs


def sample(pairs: Sequence[Judged], count: int) -> list[Judged]:
    """Seeded, and a larger one holds a smaller."""
    return random.Random(0).sample(pairs, len(pairs))[:count]


def by_label(pairs: Sequence[Judged], kept: int, changed: int) -> list[Judged]:
    return sample([x for x in pairs if x.kept], kept) + sample([x for x in pairs if not x.kept], changed)


def _planted(faithful: str, perturbed: str, gap: str = " ") -> tuple[Span, ...]:
    """By words. A deletion is the gap that it leaves, with the words on either side."""
    old, new = (text.split(gap) if gap else list(text) for text in (faithful, perturbed))
    spans = []
    for action, _, _, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action != "equal":
            start, stop = (max(0, first - 1), last + 1) if first == last else (first, last)
            spans.append((len(gap.join([*new[:start], ""])), len(gap.join(new[:stop]))))
    return tuple(spans)


def demetr(data: Path, split: str, kinds: tuple[str, ...], against: str = "reference", every: int = 1) -> list[Judged]:
    """Perturbed translations against the human ``reference``, or against the ``translation`` that they came from."""
    rows = [row for row in records(data / "demetr" / f"{split}.jsonl") if row["perturbed"] != row["translation"]]
    rows = [row for row in rows if row["kind"] in kinds or row["severity"] in kinds][::every]
    return [
        Judged(
            row[against],
            row["perturbed"],
            row["severity"] == "minor",
            row["kind"],
            _planted(row["translation"], row["perturbed"]),
            frozenset(_words(row["translation"]) - _words(row["perturbed"])),
        )
        for row in rows
    ]


def demetr_critical(data: Path, split: str) -> list[Judged]:
    """Each reference against its faithful translation, and against the six critical perturbations of that."""
    faithful = {row["reference"]: row["translation"] for row in records(data / "demetr" / f"{split}.jsonl")}
    return [*(Judged(a, b, True, "faithful") for a, b in faithful.items()), *demetr(data, split, CRITICAL)]


def demetr_sources(data: Path, split: str) -> list[Judged]:
    """Each source against its faithful translation, and against the six critical perturbations of that."""
    sources = {row["id"]: row for row in records(data / "demetr" / "sources.jsonl")}
    source_of = {row["reference"]: sources[row["id"]] for row in records(data / "demetr" / f"{split}.jsonl")}
    return [
        pair._replace(a=row["source"], language=f"{_CODES[row['language']]},en")
        for pair in demetr_critical(data, split)
        for row in [source_of[pair.a]]
    ]


def refresd(data: Path, split: str) -> list[Judged]:
    """Without the pairs that are unrelated."""
    rows = [row for row in records(data / "refresd" / f"{split}.jsonl") if row["label"] != "unrelated"]
    return [Judged(x["en"], x["fr"], x["label"] == "no_meaning_difference", language="en,fr") for x in rows]


def translated(split: str) -> list[Judged]:
    """Model-labelled. Each row has English, its translation, a rewording of that, and one with a change."""
    pairs = []
    for line in (CASES / f"translated-{split}.tsv").read_text("utf-8").splitlines():
        code, english, faithful, reworded, changed = line.split("\t")
        planted = _planted(faithful, changed, "" if code == "zh" else " ")
        for first, language in ((english, f"en,{code}"), (faithful, code)):
            kept = faithful if first == english else reworded
            pairs += [
                Judged(first, kept, True, language=language),
                Judged(first, changed, False, "", planted, language=language),
            ]
    return pairs


def summedits(data: Path, split: str) -> list[Judged]:
    rows = records(data / "summedits" / f"{split}.jsonl")
    return [Judged(x["original"], x["edited"], bool(x["consistent"])) for x in rows if x["original"] != x["edited"]]


def arxivedits(data: Path, split: str) -> list[Judged]:
    rows = json.loads((data / "arxivedits" / f"{split}.json").read_bytes()).values()
    return [
        Judged(
            x["sentence-1"],
            x["sentence-2"],
            all(e["intention"] != "Content" for e in x["edits-combination-0"].values()),
        )
        for x in rows
    ]


def paws(data: Path, split: str) -> list[Judged]:
    with (data / "paws" / {"dev": "dev.tsv", "test": "test-first-4000.tsv"}[split]).open(encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    return [Judged(a, b, label == "1") for _, a, b, label in rows]

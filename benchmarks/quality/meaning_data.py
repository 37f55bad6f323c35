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
_LANGUAGE_CODES = {
    "chinese_simple": "zh",
    "czech": "cs",
    "french": "fr",
    "german": "de",
    "hindi": "hi",
    "italian": "it",
    "japanese": "ja",
    "polish": "pl",
    "russian": "ru",
    "spanish": "es",
}
CASES = Path(__file__).parent / "cases"
REFRESD_HELD_OUT = 80
"""So many pairs at the start of its dev file are not trained on."""


class Judged(NamedTuple):
    """A pair with its label."""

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
    altered: tuple[Span, ...] = ()
    """Where A has the words that were changed or dropped, if the label says."""

    def is_planted(self, change: Change) -> bool:
        """Whether a change that the check found is at the words of the planted error."""
        if self.altered and not self.planted:
            return _overlaps(change.a, self.altered)
        if change.b is None:
            quoted = _words(self.a[slice(*change.a)]) if change.a else ()
            return _overlaps(change.a, self.altered) or not self.deleted.isdisjoint(quoted)
        return _overlaps(change.b, self.planted)


def _overlaps(span: Span | None, others: Sequence[Span]) -> bool:
    return span is not None and any(span[0] < end and start < span[1] for start, end in others)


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
        a, b = row["sentence1"], row["sentence2"]
        pair = Judged(a, b, kept=row["label"] == 1, kind=row.get("kind", ""))
        if row.get("changed"):
            start = b.index(row["changed"])
            pair = pair._replace(planted=((start, start + len(row["changed"])),))
        elif not pair.kept:
            pair = pair._replace(deleted=frozenset(_words(a) - _words(b)))
        pairs.append(pair)
    return pairs


def revisions(split: str) -> list[Judged]:
    """Model-labelled, and written without sight of the training data. Most changes are hidden in a rewording."""
    pairs = []
    for row in records(CASES / f"revisions-{split}.jsonl"):
        a, b = row["a"], row["b"]
        altered, planted = _place_of(row.get("a_words"), a), _place_of(row.get("b_words"), b)
        pairs.append(Judged(a, b, kept=row["label"] == 1, kind=row.get("kind", ""), planted=planted, altered=altered))
    return pairs


def _place_of(words: str | None, text: str) -> tuple[Span, ...]:
    return ((text.index(words), text.index(words) + len(words)),) if words else ()


def sample(pairs: Sequence[Judged], count: int) -> list[Judged]:
    """A random sample that is the same on every run. A larger one starts with the pairs of a smaller one."""
    return random.Random(0).sample(pairs, len(pairs))[:count]


def by_label(pairs: Sequence[Judged], kept: int, changed: int) -> list[Judged]:
    """A sample with this many kept pairs and this many changed ones."""
    kept_pairs = [pair for pair in pairs if pair.kept]
    changed_pairs = [pair for pair in pairs if not pair.kept]
    return sample(kept_pairs, kept) + sample(changed_pairs, changed)


def _planted(faithful: str, perturbed: str, gap: str = " ") -> tuple[Span, ...]:
    """Where ``perturbed`` differs from ``faithful``, in whole words. ``gap`` is what stands between two words.

    A deletion is marked by the words on either side of it.
    """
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
            kept=row["severity"] == "minor",
            kind=row["kind"],
            planted=_planted(row["translation"], row["perturbed"]),
            deleted=frozenset(_words(row["translation"]) - _words(row["perturbed"])),
        )
        for row in rows
    ]


def demetr_critical(data: Path, split: str) -> list[Judged]:
    """Each reference against its faithful translation, and against the six critical perturbations of that."""
    faithful = {row["reference"]: row["translation"] for row in records(data / "demetr" / f"{split}.jsonl")}
    kept = [Judged(a, b, kept=True, kind="faithful") for a, b in faithful.items()]
    return kept + demetr(data, split, CRITICAL)


def demetr_sources(data: Path, split: str) -> list[Judged]:
    """Each source against its faithful translation, and against the six critical perturbations of that."""
    sources = {row["id"]: row for row in records(data / "demetr" / "sources.jsonl")}
    source_of = {row["reference"]: sources[row["id"]] for row in records(data / "demetr" / f"{split}.jsonl")}
    pairs = []
    for pair in demetr_critical(data, split):
        row = source_of[pair.a]
        pairs.append(pair._replace(a=row["source"], language=f"{_LANGUAGE_CODES[row['language']]},en"))
    return pairs


def refresd(data: Path, split: str) -> list[Judged]:
    """Without the pairs that are unrelated."""
    rows = [row for row in records(data / "refresd" / f"{split}.jsonl") if row["label"] != "unrelated"]
    return [Judged(row["en"], row["fr"], row["label"] == "no_meaning_difference", language="en,fr") for row in rows]


def interface_strings() -> list[Judged]:
    """Model-labelled records that are held out of training. Those that need their context are left out."""
    pairs = []
    for record in records(CASES / "interface-dev.jsonl"):
        if "context" not in record:
            a, b, language = record["a"], record["b"], record["languages"]
            pairs.append(Judged(a, b, kept=True, language=language))
            old, new, kind = record["changes"][0][:3]
            pairs.append(Judged(a, b.replace(old, new, 1), kept=False, kind=kind, language=language))
    return [pair for pair in pairs if pair.language in ("en,de", "en,fr", "en,es", "en,ja", "en,zh")]


def translated(split: str) -> list[Judged]:
    """Model-labelled. Each row has English, its translation, a rewording of that, and one with a change."""
    pairs = []
    for line in (CASES / f"translated-{split}.tsv").read_text("utf-8").splitlines():
        code, english, faithful, reworded, changed = line.split("\t")
        planted = _planted(faithful, changed, gap="" if code == "zh" else " ")
        pairs += [
            Judged(english, faithful, kept=True, language=f"en,{code}"),
            Judged(english, changed, kept=False, planted=planted, language=f"en,{code}"),
            Judged(faithful, reworded, kept=True, language=code),
            Judged(faithful, changed, kept=False, planted=planted, language=code),
        ]
    return pairs


def summedits(data: Path, split: str) -> list[Judged]:
    rows = records(data / "summedits" / f"{split}.jsonl")
    edited = [row for row in rows if row["original"] != row["edited"]]
    return [Judged(row["original"], row["edited"], kept=bool(row["consistent"])) for row in edited]


def arxivedits(data: Path, split: str) -> list[Judged]:
    """A pair keeps its meaning if none of its edits was meant to change the content."""
    pairs = []
    for row in json.loads((data / "arxivedits" / f"{split}.json").read_bytes()).values():
        intentions = [edit["intention"] for edit in row["edits-combination-0"].values()]
        pairs.append(Judged(row["sentence-1"], row["sentence-2"], kept="Content" not in intentions))
    return pairs


def paws(data: Path, split: str) -> list[Judged]:
    with (data / "paws" / {"dev": "dev.tsv", "test": "test-first-4000.tsv"}[split]).open(encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    return [Judged(a, b, label == "1") for _, a, b, label in rows]

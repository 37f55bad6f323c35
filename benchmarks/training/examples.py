"""One training example, and the file of them."""

import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Spans = Sequence[tuple[int, int]]

KINDS = (
    "negation",
    "opposite",
    "quantity",
    "bound",
    "time",
    "modal",
    "certainty",
    "causation",
    "quantifier",
    "connective",
    "condition",
    "list",
    "roles",
    "name",
    "detail",
    "term",
)
"""The kinds of change that the data names. ``data/README.md`` defines them."""

TAGS = {
    "unbacked": None,
    "conflict": "marks",
    "remark": None,
    "declines": None,
    "cites": None,
    "computed": None,
    "operand": None,
    "+": "computed",
    "-": "computed",
    "*": "computed",
    "/": "computed",
}
"""What a model says of each piece for the one-way question, and to which pieces a tag is confined.

``synwmd_core/documents/support/reading.py`` explains them. Only ``operand`` is for the premise.
"""

OUTCOMES = {
    "same": ("ee",),
    "stronger": ("ne",),
    "weaker": ("en",),
    "conflict": ("cc", "cn", "nc"),
    "different": ("nn",),
    "changed": ("en", "ec", "ne", "ce", "nn", "nc", "cn", "cc"),
    "backed": ("e",),
    "unbacked": ("n", "c"),
    "open": ("n",),
    "denied": ("c",),
}
"""For each relation, the model's answers that agree with it: entailment, neutral or contradiction.

The first letter is for B given A, and the second for A given B. With one letter, only the first question is asked.
"""


class Sum(NamedTuple):
    """A number of B that was worked out."""

    result: tuple[int, int]
    operands: Sequence[Spans]
    """In A and in B, as is the next."""
    other_numbers: Sequence[Spans]


class Example(NamedTuple):
    a: str
    b: str
    relation: str
    """A key of ``OUTCOMES``, which says how B stands to A."""
    source: str
    """The set that it comes from."""
    marks_a: Spans | None = None
    """The characters of A that change the meaning. None if that is not known."""
    marks_b: Spans | None = None
    kind: str = ""
    """One of ``KINDS``, or empty."""
    tags: Mapping[str, Spans] | None = None
    """Where each of ``TAGS`` holds. One that is left out is not known."""
    sums: Sequence[Sum] = ()

    def turned(self) -> "Example":
        """With A and B exchanged. The relation is left to the caller."""
        return self._replace(a=self.b, b=self.a, marks_a=self.marks_b, marks_b=self.marks_a)


def write_examples(examples: Iterable[Example], path: Path) -> None:
    with gzip.open(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(example, ensure_ascii=False) + "\n" for example in examples)


def read_examples(path: Path) -> list[Example]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [Example(*json.loads(line)) for line in file]

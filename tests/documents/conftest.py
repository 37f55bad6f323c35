"""A judge that needs no inference model."""

import pytest

from synwmd_core.documents.support import sentence_support
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.meaning.judge import Judge


@pytest.fixture
def asked(monkeypatch):
    """The pairs that reach the judge, which is then unsure of each."""
    pairs = []
    unsure = Meaning("unsure", 0.59)
    monkeypatch.setattr(Judge, "judge", lambda _, a, b: pairs.append((a.parse.text, b.parse.text)) or unsure)
    monkeypatch.setattr(sentence_support, "stated", lambda model, passage, sentence: 0.99)
    return pairs

"""How far the source backs one statement."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import content_words
from synwmd_core.documents.support.sources import Source
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.meaning.evidence import InferenceOdds
from synwmd_core.pairs.meaning.features import Features
from synwmd_core.pairs.meaning.formulas import log_odds
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.support.coefficients import shipped_models
from synwmd_core.text.languages.numerals import reader_for
from synwmd_core.text.tokens import Parse

BACKED_FROM, UNBACKED_BELOW = 0.5, 0.35
_DESPITE_A_NEW_NUMBER = 0.45
_NEW = 0.3
"""A word that no sentence of the source covers better is the answer's own."""
_ONE_TOPIC = 0.35
"""The model also calls two texts about different things a contradiction."""
_FREE = 0.8
"""A claim that is covered less is in the answer's own words."""
_COPIED = 3
"""Words in a row."""


class ClaimSupport(NamedTuple):
    """What was found of a statement."""

    features: Features
    nearest: list[int]
    premise: str
    """Its nearest sentences, with their context."""
    words_read: int
    covered: float
    """From 0 to 1: how much of its words the nearest sentences have."""
    is_contradicted: bool
    new_numbers: list[str]
    suspects: list[int]
    """Its tokens that the source seems to lack."""

    @property
    def backed(self) -> float:
        chance = float(expit(log_odds(self.features, shipped_models("answers")["any"]["backed"])))
        return round(min(chance, _DESPITE_A_NEW_NUMBER) if self.new_numbers else chance, 4)


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(_COPIED)), strict=False))


def _spliced(statement: str, source: Source, read: set[int]) -> float:
    """Copied phrases that are joined otherwise than in the source, which the model tends to take on trust."""
    words = WORD.findall(statement.lower())
    own = _runs(words)
    known = {run for index in read for run in _runs(source.words[index])}
    copied = {start + step for start, run in enumerate(own) if run in known for step in range(_COPIED)}
    joints = sum(run not in known and {start, start + _COPIED - 1} <= copied for start, run in enumerate(own))
    return math.log1p(joints) * len(copied) / max(1, len(words))


def read(statement: Sentence, is_denied: bool, source: Source, judge: Judge) -> ClaimSupport:
    """Two passes, however long the source is: on the nearest sentences, and on as much around them as fits."""
    text, cover, model = statement.parse.cleaned, source.cover(statement), models.load(judge.model)
    nearest = source.nearest(cover)
    near = source.with_context(nearest)
    wide = source.as_much_as_fits(cover, near, model.room_beside(text), model.size_of)
    answers = judge.ask([(source.text_of(near), text), (source.text_of(wide), text)])
    if is_denied:
        answers = [x._replace(follows=x.contradicts, contradicts=x.follows) for x in answers]
    odds = [InferenceOdds.worst([answer]) for answer in answers]
    words, tokens = content_words(statement), statement.parse.tokens
    is_new = [
        tokens[word].lemma not in source.lemmas and best < _NEW
        for word, best in zip(words, cover.max(axis=1), strict=True)
    ]
    numbers = [] if is_denied else reader_for(statement.parse.language.code).read(text)
    new_numbers = [x for x in numbers if not x.is_spelt and source.values.isdisjoint(x.values)]
    covered = round(float(cover[:, nearest].max(axis=1).mean()), 4)
    features = {
        "unsupported by the nearest": odds[0].unsupported,
        "unsupported by the passage": odds[1].unsupported,
        "new number": float(bool(new_numbers)),
        # A copied claim finds its words all over a long passage, so there the nearest sentences count for more.
        "nearest beyond the passage, if copied": (odds[0].unsupported - odds[1].unsupported)
        * max(0.0, (covered - _FREE) / (1 - _FREE)),
        "spliced": _spliced(text, source, wide),
    }
    is_contradicted = max(x.contradicted for x in odds) > 0 and odds[1].contradicted > -1
    suspects = [word for word, new in zip(words, is_new, strict=True) if new]
    suspects += [
        i
        for i, (start, _) in enumerate(statement.parse.spans)
        if any(x.span[0] <= start < x.span[1] for x in new_numbers)
    ]
    return ClaimSupport(
        features,
        nearest,
        source.text_of(near),
        sum(len(source.words[index]) for index in wide),
        covered,
        is_contradicted and covered >= _ONE_TOPIC,
        [text[slice(*x.whole)] for x in new_numbers],
        suspects or _most_doubted(statement.parse, answers[1], judge),
    )


def _most_doubted(parse: Parse, answer: Answer, judge: Judge) -> list[int]:
    """The token at which the model's probe sees most of a change."""
    if (probe := judge.formulas.probe) is None or not len(answer.spans):
        return []
    end = answer.spans[(answer.pieces @ probe[:-1]).argmax()][1]
    return [index for index, span in enumerate(parse.spans) if span[0] < end <= span[1]]

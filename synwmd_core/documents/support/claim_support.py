"""How far a source supports one claim of an answer. ``benchmarks/fitting/fit_answers.py`` fits the formula."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import expit

from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import content_words
from synwmd_core.documents.support.sources import IndexedSource
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.meaning.chances import log_odds
from synwmd_core.pairs.meaning.judge import Judge
from synwmd_core.support.coefficients import shipped_models
from synwmd_core.text.languages.numerals import reader_for
from synwmd_core.text.tokens import Parse

BACKED_FROM = 0.5
"""From this support, the verdict is "backed"."""
UNSURE_FROM = 0.35
_DESPITE_A_NEW_NUMBER = 0.45
"""The most support that a claim gets if it has a number that the source lacks."""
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

    features: dict[str, float]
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
        """The support: from 0 to 1, the chance that the source says it."""
        weights = shipped_models("answers")["any"]["backed"]
        odds = weights["constant"] + math.fsum(weights[name] * value for name, value in self.features.items())
        chance = float(expit(odds))
        return round(min(chance, _DESPITE_A_NEW_NUMBER) if self.new_numbers else chance, 4)


class _Odds(NamedTuple):
    """The model's answer as log odds."""

    unsupported: float
    contradicted: float


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(words[start : start + _COPIED]) for start in range(len(words) - _COPIED + 1)]


def _spliced(statement: str, source: IndexedSource, read: set[int]) -> float:
    """Copied phrases that are joined otherwise than in the source, which the model tends to take on trust."""
    words = WORD.findall(statement.lower())
    own = _runs(words)
    known = {run for index in read for run in _runs(source.words[index])}
    copied = {start + step for start, run in enumerate(own) if run in known for step in range(_COPIED)}
    # A joint is a run that the source lacks, though its first and its last word were copied.
    joints = [start for start, run in enumerate(own) if run not in known and {start, start + _COPIED - 1} <= copied]
    return math.log1p(len(joints)) * len(copied) / max(1, len(words))


def read(statement: Sentence, is_denied: bool, source: IndexedSource, judge: Judge) -> ClaimSupport:
    """Asks the model twice, however long the source is: about the nearest sentences, and about as much as fits.

    ``is_denied`` says that the answer claims the opposite of the statement, by a "No".
    """
    parse, text = statement.parse, statement.parse.cleaned
    cover, model = source.cover(statement), models.load(judge.model)
    nearest = source.nearest(cover)
    near = source.with_context(nearest)
    passage = source.as_much_as_fits(cover, near, room=model.room_beside(text), size_of=model.size_of)
    answers = judge.ask([(source.text_of(near), text), (source.text_of(passage), text)])
    if is_denied:
        answers = [answer._replace(follows=answer.contradicts, contradicts=answer.follows) for answer in answers]
    of_nearest, of_passage = (_Odds(log_odds(1 - own.follows), log_odds(own.contradicts)) for own in answers)

    numbers = [] if is_denied else reader_for(parse.language.code).read(text)
    new_numbers = [number for number in numbers if not number.is_spelt and source.values.isdisjoint(number.values)]
    covered = round(float(cover[:, nearest].max(axis=1).mean()), 4)
    copied = max(0.0, (covered - _FREE) / (1 - _FREE))
    features = {
        "unsupported by the nearest": of_nearest.unsupported,
        "unsupported by the passage": of_passage.unsupported,
        "new number": 1.0 if new_numbers else 0.0,
        # A copied claim finds its words all over a long passage, so there the nearest sentences count for more.
        "nearest beyond the passage, if copied": (of_nearest.unsupported - of_passage.unsupported) * copied,
        "spliced": _spliced(text, source, passage),
    }
    # These are log odds: one reading must favour a contradiction, and the passage must not speak much against it.
    is_contradicted = max(of_nearest.contradicted, of_passage.contradicted) > 0 and of_passage.contradicted > -1

    suspects = []
    for word, best in zip(content_words(statement), cover.max(axis=1), strict=True):
        if parse.tokens[word].lemma not in source.lemmas and best < _NEW:
            suspects.append(word)
    for word, (start, _) in enumerate(parse.spans):
        if any(number.span[0] <= start < number.span[1] for number in new_numbers):
            suspects.append(word)
    return ClaimSupport(
        features=features,
        nearest=nearest,
        premise=source.text_of(near),
        words_read=sum(len(source.words[index]) for index in passage),
        covered=covered,
        is_contradicted=is_contradicted and covered >= _ONE_TOPIC,
        new_numbers=[text[slice(*number.whole)] for number in new_numbers],
        suspects=suspects or _most_doubted(parse, answers[1]),
    )


def _most_doubted(parse: Parse, answer: Answer) -> list[int]:
    """The token that a trained model marks most strongly."""
    pieces = answer.hypothesis
    if not len(pieces.marks):
        return []
    _, end = pieces.spans[pieces.marks.argmax()]
    return [index for index, span in enumerate(parse.spans) if span[0] < end <= span[1]]

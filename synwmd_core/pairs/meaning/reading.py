"""What the inference model makes of a pair: whether each side follows from the other, and which tokens stop that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synwmd_core.models.inference.entailment import Answer, EntailmentModel, Pieces
from synwmd_core.pairs.differences.runs import Difference
from synwmd_core.pairs.differences.wording import Wording
from synwmd_core.pairs.meaning.questions import PlacedQuestion, Places, Questions
from synwmd_core.support.arrays import Floats


@dataclass(frozen=True)
class Reading:
    """Each list has side 0's item and then side 1's."""

    answers: list[Answer | None]
    """To whether the side follows: for a long text, the worst of its sentences'. None if the other has them all."""
    marks: list[Floats]
    """For each token, the chance that it changes the meaning."""
    kinds: list[list[Counter[str]]]
    """For each token, the chance of each kind of change, times its mark. Empty under an untrained model."""
    questions: list[list[PlacedQuestion]]

    @property
    def follows(self) -> list[float]:
        return [answer.follows if answer else 1.0 for answer in self.answers]

    @property
    def contradicts(self) -> float:
        return max((answer.contradicts for answer in self.answers if answer), default=0.0)

    def mark_of(self, difference: Difference) -> float:
        return max(float(self.marks[side][word]) for side in difference.sides for word in difference[side])

    def kind_of(self, difference: Difference) -> str:
        """In the names of the training data. Empty under an untrained model."""
        total = sum((self.kinds[side][word] for side in (0, 1) for word in difference[side]), Counter[str]())
        return max(total, key=total.__getitem__, default="")

    def sentence_with(self, difference: Difference) -> str:
        """The part of a long text in which the model read this difference. Empty if it read the whole text."""
        side = difference.sides[0]
        for placed in self.questions[side]:
            if difference[side].start in placed.in_claim and len(placed.in_claim) < len(self.marks[side]):
                return placed.question[1]
        return ""


def read(wording: Wording, model: EntailmentModel, context: str = "") -> Reading:
    """Two passes, unless a text is long."""
    asking = Questions(wording, context)
    questions = [asking.whether_it_follows(side) for side in (0, 1)]
    replies = iter(model.answers([placed.question for own in questions for placed in own]))
    marks: list[Floats] = [np.zeros(len(tokens)) for tokens in wording.pair.tokens]
    kinds = [[Counter[str]() for _ in tokens] for tokens in wording.pair.tokens]
    worst = []
    for side in (0, 1):
        answers = [next(replies) for _ in questions[side]]
        worst.append(min(answers, key=lambda answer: answer.follows, default=None))
        for placed, answer in zip(questions[side], answers, strict=True):
            _note(answer.hypothesis, placed.in_claim, marks[side], kinds[side], model.kinds)
            _note(answer.premise, placed.in_premise, marks[1 - side], kinds[1 - side], model.kinds)
    return Reading(worst, marks if model.kinds else _least_like(wording), kinds, questions)


def _note(pieces: Pieces, places: Places, marks: Floats, kinds: list[Counter[str]], names: Sequence[str]) -> None:
    """A token gets the highest mark of its pieces, in any pass."""
    for word, (start, end) in places.items():
        own = np.flatnonzero((pieces.spans[:, 0] < end) & (pieces.spans[:, 1] > start))
        if len(own) and pieces.marks[own].max() > marks[word]:
            piece = own[pieces.marks[own].argmax()]
            marks[word] = pieces.marks[piece]
            kinds[word] = Counter(dict(zip(names, (pieces.kinds[piece] * marks[word]).tolist(), strict=True)))


def _least_like(wording: Wording) -> list[Floats]:
    """An untrained model marks nothing. In its place, an edited token counts the more, the less the other side has
    any like it. No mark reaches a half, so only the first difference is said to matter.
    """
    marks = []
    for side in (0, 1):
        unlike = 1 - np.clip(wording.pair.cosines.max(axis=1 - side), 0, 1)
        is_edited = np.isin(np.arange(len(unlike)), list(wording.edited(side)))
        marks.append(np.where(is_edited, 0.49 * unlike, 0.0))
    return marks

"""Learning a team's standard from a project's gold set."""

from collections.abc import Collection, MutableMapping
from datetime import UTC, datetime

from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.fields import write_time
from synwmd_core.annotation.review.gold_examples import gold_examples, put_most_useful_first
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.standards import Standard, digest
from synwmd_core.datasets.learning.examples import Texts, distinct
from synwmd_core.datasets.learning.validation import learn_from
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.team_head import Signals
from synwmd_core.pairs.scoring.scorer import Scorer


def learn_standard(project: Project, same: Collection[int], known: MutableMapping[Texts, Signals]) -> Standard:
    """``same`` holds the ratings that mean the same, and ``known`` the signals of pairs that were checked before."""
    notes: list[str] = []
    gold = gold_examples(project, same)
    examples = distinct(gold, notes)
    scorer = Scorer(settings_in(project.rules.language))
    learned = learn_from(examples, scorer, MeaningOptions(), known)
    notes += put_most_useful_first(project, examples, scorer, options=MeaningOptions(), known=known)
    calibration = Calibration((), project.name, learned.head) if learned.head else None
    return Standard(
        time=write_time(datetime.now(UTC)),
        same=tuple(sorted(same)),
        examples=digest(gold),
        learned=learned,
        notes=tuple(notes),
        calibration=calibration,
    )


def is_current(standard: Standard, project: Project, same: Collection[int]) -> bool:
    """Whether learning now would have the same examples."""
    return standard.examples == digest(gold_examples(project, same))

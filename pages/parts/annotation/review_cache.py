"""What the Review page reads from a project, kept for one visitor until the project changes."""

from dataclasses import dataclass
from functools import cached_property

from pages.parts import visit
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.agreement import Agreement, Checks, agreement, read_checks
from synwmd_core.annotation.review.pair_answers import PairAnswers, most_disputed, read_pair_answers
from synwmd_core.annotation.storage.project import Project


@dataclass
class Findings:
    project: Project
    stamp: object
    """It differs whenever the project's pairs, answers or settings do."""
    identity: str
    """It outlasts a new name, and no other project has it."""
    rules: ProjectSettings
    pairs: int
    answered_pairs: list[PairAnswers]
    checks: Checks
    check_count: int

    @cached_property
    def agreement(self) -> Agreement:
        return agreement(self.answered_pairs, self.rules, self.pairs, self.checks)

    @cached_property
    def column_names(self) -> list[str]:
        with self.project.snapshot() as tables:
            return tables.column_names()

    @cached_property
    def by_dispute(self) -> list[PairAnswers]:
        return most_disputed(self.answered_pairs)


_findings = visit.Scratch[Findings]("findings")


def findings_of(project: Project) -> Findings:
    with project.reading() as tables:
        stamp = (project.path, tables.identity, tables.stamp())
    kept = _findings.get()
    if kept is None or kept.stamp != stamp:
        with project.snapshot() as tables:
            kept = Findings(
                project=project,
                stamp=stamp,
                identity=tables.identity,
                rules=tables.rules,
                pairs=tables.count_pairs(),
                answered_pairs=read_pair_answers(tables),
                checks=read_checks(tables),
                check_count=len(tables.check_questions()),
            )
        _findings.put(kept)
    return kept

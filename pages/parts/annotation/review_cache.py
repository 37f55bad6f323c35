"""What the Review page reads from a project, kept for one visitor until the project changes."""

from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.agreement import Agreement, Checks, agreement, read_checks
from synwmd_core.annotation.review.pair_answers import PairAnswers, most_disputed, read_pair_answers
from synwmd_core.annotation.storage.project import Project


@dataclass
class Findings:
    project: Project
    stamp: object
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


def findings_of(project: Project) -> Findings:
    with project.reading() as tables:
        stamp = (project.path, tables.stamp())
    kept: Findings | None = st.session_state.get("findings")
    if kept is None or kept.stamp != stamp:
        with project.snapshot() as tables:
            kept = Findings(
                project,
                stamp,
                tables.rules,
                tables.count_pairs(),
                read_pair_answers(tables),
                read_checks(tables),
                len(tables.check_questions()),
            )
        st.session_state["findings"] = kept
    return kept

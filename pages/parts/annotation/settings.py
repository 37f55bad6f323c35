"""Changing a project's settings."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.rule_fields import rule_fields
from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement


def section(findings: Findings) -> None:
    project = findings.project
    with show.guarded():
        rules = rule_fields(findings.rules, f"rules-{project.path.name}", scale_is_fixed=bool(findings.answered_pairs))
    if st.button("Save settings", type="primary"):
        with show.guarded():
            with project.writing() as tables:
                tables.set_rules(rules)
            rank_by_disagreement(project)
        show.message("Saved. Annotators get the new settings with their next pair.", "success")

"""The annotators and the gold set against the methods."""

import streamlit as st

from pages.parts import show, visit
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.figures import agreement as figures
from synwmd_core.annotation.records import GOLD
from synwmd_core.annotation.review.against_methods import MAX_PAIRS, MethodScores, ratings_by_rater, score_sample

_SCORED_UNASKED = 30

_scored = visit.Scratch[MethodScores]("method-scores")


def annotators(findings: Findings) -> None:
    scale = findings.rules.rating_scale
    if scale.as_score(0) is None:
        return
    binary = scale.is_binary or scale.is_nominal
    measure = "ROC AUC: 1 is perfect and 0.5 is chance" if binary else "Spearman's correlation: 1 is the same order"
    show.heading("Each annotator against each method", f"{measure}. Methods run with their default settings.")
    if scores := _scores(findings):
        ratings = ratings_by_rater(findings.answered_pairs, findings.rules)
        ratings.pop(GOLD, None)
        show.table(figures.methods_table(scores, ratings, binary), "Each annotator against each method")


def gold(findings: Findings) -> None:
    if findings.rules.rating_scale.as_score(0) is None:
        return
    show.heading("The methods on this gold set", "The figures of synwmd evaluate, with default settings.")
    if scores := _scores(findings):
        ratings = ratings_by_rater(findings.answered_pairs, findings.rules).get(GOLD, {})
        with show.guarded():
            table = figures.evaluation_table(scores.evaluations(ratings))
        show.table(table, "Each method against the gold set")


def _scores(findings: Findings) -> MethodScores | None:
    """Scoring takes a while, so a large project waits to be asked."""
    rated = {answered.pair for answered in findings.answered_pairs if answered.ratings or answered.is_adjudicated}
    scores = _scored.get(findings.identity)
    wanted = min(len(rated), MAX_PAIRS)
    if not wanted:
        show.plain("No pair has a rating yet.")
    elif scores is None or len(rated & scores.by_pair.keys()) < wanted:
        label = f"Score {wanted:,} rated pairs with every method"
        if wanted <= _SCORED_UNASKED or st.button(label, icon=":material/play_arrow:"):
            with show.guarded():
                scores = _scored.put(score_sample(findings.project, findings.answered_pairs), findings.identity)
    if scores:
        covered = rated & scores.by_pair.keys()
        if len(covered) < len(rated):
            show.plain(f"On {len(covered):,} of the {len(rated):,} rated pairs.")
    return scores

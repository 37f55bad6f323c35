"""The meaning check's answers for a project's pairs, kept for one visitor."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import language, meaning, show
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.review.against_methods import sample_of
from synwmd_core.explanation import Meaning
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.support import progress

_CHECKED_UNASKED = 10


def meanings(findings: Findings, ids: Sequence[str]) -> dict[str, Meaning]:
    """By id. Checking takes a while, so more than a few pairs wait to be asked for."""
    settings = settings_in(findings.rules.language)
    language.require_models(settings)
    if not meaning.is_ready():
        show.message(meaning.NO_MODEL)
        meaning.download_button()
        return {}
    with show.guarded():
        pairs = sample_of(findings.project, ids)
    known: dict[tuple[str, str], Meaning] = st.session_state.setdefault(f"checked-{findings.rules.language}", {})
    missing = [texts for pair in pairs if (texts := (pair.a.text, pair.b.text)) not in known]
    if len(missing) <= _CHECKED_UNASKED or st.button(f"Check {len(missing):,} pairs", icon=":material/play_arrow:"):
        scorer = Scorer(settings)
        with show.guarded(), progress.task("Checking the meaning", len(missing), unit=" pairs") as advance:
            for texts in missing:
                a, b = scorer.analyse_pair(*texts)
                known[texts] = scorer.check_meaning([(a, b)])[0]
                advance(1)
    found = {pair.id: known[texts] for pair in pairs if (texts := (pair.a.text, pair.b.text)) in known}
    if 0 < len(found) < len(ids):
        show.plain(f"On {len(found):,} of the {len(ids):,} pairs.")
    return found

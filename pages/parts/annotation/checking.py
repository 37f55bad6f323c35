"""The meaning check's answers for a project's pairs, kept for one visitor."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import language, meaning, show, state, visit
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.review.against_methods import sample_of
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress

_CHECKED_UNASKED = 10

_checked = visit.Scratch[dict[tuple[str, str], Meaning]]("checked-pairs")


def is_ready(findings: Findings) -> bool:
    """Whether the meaning check's model is here. If not, this offers the download."""
    language.require_models(settings_in(findings.rules.language))
    has_model = meaning.is_ready(findings.rules.language)
    if not has_model:
        show.message(meaning.NO_MODEL)
        meaning.download_status(findings.rules.language)
    return has_model


def meanings(findings: Findings, ids: Sequence[str]) -> dict[str, Meaning]:
    """The check's answer for each of these pairs, by the visitor's own standard if they use one.

    More than a few new pairs are checked only once the visitor presses a button.
    """
    if not is_ready(findings):
        return {}
    settings = settings_in(findings.rules.language).updated({"calibration": state.settings().calibration})
    with show.guarded():
        pairs = sample_of(findings.project, ids)
    known = _checked.setdefault({}, (findings.rules.language, settings.calibration))
    texts_by_id = {pair.id: (pair.a.text, pair.b.text) for pair in pairs}
    missing = [texts for texts in texts_by_id.values() if texts not in known]
    if len(missing) <= _CHECKED_UNASKED or st.button(f"Check {len(missing):,} pairs", icon=":material/play_arrow:"):
        with show.guarded(), progress.task("Checking the meaning", len(missing), unit=" pairs") as advance:
            scorer = Scorer(settings)
            for texts in missing:
                a, b = scorer.analyse_pair(*texts)
                known[texts] = scorer.check_meaning([(a, b)])[0]
                advance(1)
    found = {pair_id: known[texts] for pair_id, texts in texts_by_id.items() if texts in known}
    if 0 < len(found) < len(ids):
        show.plain(f"On {len(found):,} of the {len(ids):,} pairs.")
    if standard := next((answer.standard for answer in found.values()), ""):
        show.plain(f"By the standard of “{standard}”. On the pairs that it learned from, this flatters it.")
    return found

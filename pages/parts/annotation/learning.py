"""Teaching the meaning check the gold set's standard."""

import streamlit as st

from pages.parts import show, state
from pages.parts.annotation import checking
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.review.teaching import gold_examples, put_most_useful_first, usual_same
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.rating.curves import Calibration
from synwmd_core.rating.files import calibration_to_bytes
from synwmd_core.scoring.scorer import Scorer, calibrations


def section(findings: Findings) -> None:
    # scikit-learn takes a while to import, and only this section needs it.
    from synwmd_core.figures import learning as figures
    from synwmd_core.learning.examples import distinct
    from synwmd_core.learning.validation import learn_from

    project, scale = findings.project, findings.rules.rating_scale
    show.heading(
        "Teach the meaning check your standard",
        "It learns from the gold set what your team calls the same. The model is not retrained, and the result holds "
        "none of your sentences.",
    )
    same = st.multiselect(
        "Answers that mean the same", scale.ratings, usual_same(scale), scale.in_words, key=f"same-{project.name}"
    )
    if not checking.is_ready(findings):
        return
    key, gold = f"learned-{project.path.name}", findings.agreement.gold
    if st.button(f"Learn from {gold:,} gold answers", type="primary", disabled=not (gold and same)):
        notes: list[str] = []
        with show.guarded():
            examples = distinct(gold_examples(project, same), notes)
            known = st.session_state.setdefault(f"signals-{findings.rules.language}", {})
            scorer = Scorer(settings_in(findings.rules.language))
            found = learn_from(examples, scorer, MeaningOptions(), known)
            notes += put_most_useful_first(project, examples, scorer, MeaningOptions(), known)
        st.session_state[key] = found, notes, (findings.stamp, same)
    if key not in st.session_state:
        return
    found, notes, basis = st.session_state[key]
    if basis != (findings.stamp, same):
        show.message("The answers have changed since. Learn again: only new pairs are checked.", "warning")
    show.message(" ".join([figures.verdict(found), *notes]), "success" if found.head else "warning")
    if found.head:
        _offer(Calibration((), project.name, found.head))
    if found.before:
        show.heading("Before and after", figures.METHOD)
        show.table(figures.measures_table(found), "The check before and after learning")
        show.charts([figures.curve_chart(found)], "learning-curve")


def _offer(calibration: Calibration) -> None:
    is_in_use = state.settings().calibration == calibration.id
    with st.container(horizontal=True):
        if st.button("Go back to the default check" if is_in_use else "Use it in Compare, Documents and Dataset"):
            with show.guarded():
                chosen = "default" if is_in_use else calibrations.keep(calibration)
                state.set_settings(state.settings().updated({"calibration": chosen}))
            st.rerun()
        content = calibration_to_bytes(calibration)
        st.download_button("Save it", content, "team.json", on_click="ignore", icon=":material/download:")
    used = "You are using it, and the links that you copy carry it. " * is_in_use
    show.plain(f"{used}Others load the file under Load or save → Calibration, or pass it as --calibration team.json.")

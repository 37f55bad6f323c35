"""The Learning tab: the meaning check learns from the gold set what the team calls the same."""

from datetime import datetime
from typing import TYPE_CHECKING

import streamlit as st

from pages.parts import choices, show, state, visit
from pages.parts.annotation import checking
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.review.gold_examples import usual_same
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.files import calibration_to_bytes
from synwmd_core.pairs.scoring.scorer import calibrations
from synwmd_core.serving import kept_work

# scikit-learn takes a while to import, so the modules that need it are imported when this section is opened.
if TYPE_CHECKING:
    from synwmd_core.annotation.storage.standards import Standard
    from synwmd_core.datasets.learning.examples import Texts
    from synwmd_core.pairs.rating.team_head import Signals

_same = visit.Scratch[list[int]]("same-answers")
_signals = visit.Scratch[dict["Texts", "Signals"]]("signals")
"""By language, so that learning again checks only new pairs."""


def section(findings: Findings) -> None:
    from synwmd_core.annotation.review.standard import is_current
    from synwmd_core.annotation.storage.standards import kept_standards

    project = findings.project
    scale = findings.rules.rating_scale
    gold = findings.agreement.gold
    show.heading(
        "Teach the meaning check your standard",
        "It learns from the gold set what your team calls the same. The model is not retrained, and the result holds "
        "none of your sentences.",
    )
    with show.guarded():
        kept = kept_standards(project)
    chosen = _same.get(findings.identity)
    if chosen is None and kept:
        chosen = [rating for rating in scale.ratings if rating in kept[0].same]
    elif chosen is None:
        chosen = usual_same(scale)
    same = [rating for rating in chosen if rating in scale.ratings]
    choice = choices.with_default("same-answers", same, _same.setter(findings.identity))
    st.multiselect("Answers that mean the same", scale.ratings, format_func=scale.in_words, **choice)
    if checking.is_ready(findings) and st.button(
        f"Learn from {gold:,} gold answers", type="primary", disabled=not (gold and same)
    ):
        _learn(findings, same)
    with show.guarded():
        kept = kept_standards(project)
        is_out_of_date = bool(kept) and not is_current(kept[0], project, same)
    if is_out_of_date:
        show.message("The gold answers, or those that mean the same, have changed since. Learn again.", "warning")
    for place, standard in enumerate(kept):
        if place > 0:
            show.heading("The standard that was learned before")
        _show_verdict(standard, scale)
        if standard.calibration:
            _offer(standard.calibration)
        _show_measures(standard, f"learning-curve-{place}")


def _learn(findings: Findings, same: list[int]) -> None:
    from synwmd_core.annotation.review.standard import learn_standard
    from synwmd_core.annotation.storage.standards import keep_standard

    known = _signals.setdefault({}, findings.rules.language)
    with show.guarded():
        standard = learn_standard(findings.project, same, known)
    try:
        keep_standard(findings.project, standard)
    except StoreError as error:
        show.message(f"The result is not kept with the project. {error}", "error")
        _show_verdict(standard, findings.rules.rating_scale)
        if standard.calibration:
            _save_button(standard.calibration)
        _show_measures(standard, "learning-curve-unkept")
        show.stop()


def _show_verdict(standard: "Standard", scale: Scale) -> None:
    from synwmd_core.annotation.figures.learning import verdict

    show.message(
        " ".join([verdict(standard.learned), *standard.notes]), "success" if standard.calibration else "warning"
    )
    same = ", ".join(scale.in_words(rating) for rating in standard.same if rating in scale.ratings)
    time = datetime.fromisoformat(standard.time)
    show.plain(f"From the gold set as it was on {time:%Y-%m-%d at %H:%M} UTC. Counted as the same: {same}.")


def _show_measures(standard: "Standard", key: str) -> None:
    from synwmd_core.annotation.figures import learning as figures

    if standard.learned.before:
        show.heading("Before and after", figures.METHOD)
        show.table(figures.measures_table(standard.learned), "The check before and after learning")
        show.plain(figures.MEASURES)
        show.charts([figures.curve_chart(standard.learned)], key)


def _save_button(calibration: Calibration) -> None:
    content = calibration_to_bytes(calibration)
    st.download_button("Save it", content, "team.json", on_click="ignore", icon=":material/download:")


def _use(calibration: Calibration | None) -> None:
    try:
        chosen = kept_work.store_given(visit.current().owner, calibrations, calibration) if calibration else "default"
        state.set_settings(state.settings().updated({"calibration": chosen}))
    except SynWMDError as error:
        visit.tell(str(error), "error", "standard")


def _offer(calibration: Calibration) -> None:
    is_in_use = state.settings().calibration == calibration.id
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_in_use:
            st.button("Stop using it", on_click=_use, args=(None,))
        else:
            st.button("Use it in Compare, Documents and Dataset", on_click=_use, args=(calibration,))
        _save_button(calibration)
    show.notes("standard")
    if is_in_use:
        show.plain("You are using it in this tab, and the links that you copy carry it.")
    else:
        show.plain("This tab does not use it.")
    show.plain(
        "It is kept with the project, for every lead. Others load the file under Load or save → Calibration, or pass "
        "it as --calibration team.json."
    )

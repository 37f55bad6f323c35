"""Asks what a file of Label Studio's does not say for itself."""

import streamlit as st

from pages.parts import show
from synwmd_core.annotation.exchange.importing import TaskOptions, survey_of
from synwmd_core.annotation.exchange.label_studio.controls import USUAL_STARS
from synwmd_core.files.tables.sources import Source


def task_fields(source: Source, source_id: str) -> TaskOptions | None:
    """None while the control is still to be chosen."""
    if st.session_state.get("survey", (None,))[0] != source_id:
        with show.guarded():
            st.session_state["survey"] = source_id, survey_of(source, [])
    survey = st.session_state["survey"][1]
    if survey is None or survey.is_ours or not survey.controls:
        return TaskOptions()
    names = list(survey.controls)
    name = st.selectbox("The control that rates the pair", names, None if len(names) > 1 else 0, width=420)
    if name is None:
        return None
    control = survey.controls[name]
    if not (numbers := control.numbers):
        return TaskOptions(control=name)
    show.plain(f"Its values in this file run from {min(numbers):g} to {max(numbers):g}.")
    usual = USUAL_STARS if control.kind == "rating" and max(numbers) <= USUAL_STARS[1] else (None, None)
    low, high = (
        place.number_input(label, value=end and float(end), step=1.0, format="%g", key=f"{label}-{source_id}-{name}")
        for place, label, end in zip(
            st.columns(2), ("Its value for unrelated", "Its value for the same"), usual, strict=True
        )
    )
    return None if low is None or high is None else TaskOptions(control=name, ends=(low, high))

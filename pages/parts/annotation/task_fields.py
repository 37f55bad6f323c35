"""Asks what a file of Label Studio's does not say for itself."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation.uploads import Upload
from synwmd_core.annotation.exchange.importing import TaskOptions
from synwmd_core.annotation.exchange.label_studio.controls import USUAL_STARS, Control
from synwmd_core.errors import InputError

_END_LABELS = ("Its value for unrelated", "Its value for the same")


def _controls(upload: Upload) -> dict[str, Control]:
    return {} if upload.survey is None or upload.survey.is_ours else upload.survey.controls


def _control_name(upload: Upload) -> str | None:
    names = list(_controls(upload))
    only = names[0] if len(names) == 1 else None
    name: str | None = upload.chosen.get("control", only)
    return name


def _ends(upload: Upload, name: str) -> dict[str, float | None]:
    """The control's values for unrelated and for the same, by their widgets' names. Empty if it has no numbers."""
    control = _controls(upload)[name]
    if not control.numbers:
        return {}
    is_stars = control.kind == "rating" and max(control.numbers) <= max(USUAL_STARS)
    low, high = map(float, USUAL_STARS) if is_stars else (None, None)
    usual = {f"low-{name}": low, f"high-{name}": high}
    return {end: upload.chosen.get(end, value) for end, value in usual.items()}


def _options(upload: Upload) -> TaskOptions | None:
    if not _controls(upload):
        return TaskOptions()
    name = _control_name(upload)
    if name is None:
        return None
    ends = _ends(upload, name)
    if not ends:
        return TaskOptions(control=name)
    low, high = ends.values()
    return None if low is None or high is None else TaskOptions(control=name, ends=(low, high))


def required(upload: Upload) -> TaskOptions:
    options = _options(upload)
    if options is None:
        raise InputError("It is not clear how the file rates a pair. Choose the control and its values above.")
    return options


def draw(upload: Upload) -> bool:
    """Draws the questions, and returns whether all are answered."""
    with st.container():
        with show.guarded():
            controls = _controls(upload)
        if not controls:
            return True
        name = _control_name(upload)
        st.selectbox("The control that rates the pair", width=420, **upload.one_of("control", list(controls), name))
        if name is not None and (numbers := controls[name].numbers):
            ends = _ends(upload, name)
            show.plain(f"Its values in this file run from {min(numbers):g} to {max(numbers):g}.")
            for place, label, (end, value) in zip(st.columns(2), _END_LABELS, ends.items(), strict=True):
                place.number_input(label, step=1.0, format="%g", **upload.plain(end, value))
    return _options(upload) is not None

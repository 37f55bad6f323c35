"""The controls for a project's settings, when it is made and afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import boxes, choices, language
from synwmd_core.annotation.project_settings import (
    MAX_ANNOTATORS,
    MAX_CHECK_EVERY,
    MAX_LABELS,
    SETTING_TITLES,
    ProjectSettings,
)
from synwmd_core.annotation.scales_and_orders import ORDERS, SCALES
from synwmd_core.text.languages.registry import language_setting, languages_of

_ORDER_TIP = (
    "Most informative are the pairs on which the methods disagree. Most useful are those that the meaning check is "
    "least sure of, each time it learns under Review."
)
_ASSISTANCE_TIP = "Shows the model's score and others' ratings before rating. They anchor the answer."


@dataclass(frozen=True)
class RuleFields:
    """Each field shows ``rules`` until it is changed. The choices come first, since the scale decides the boxes."""

    prefix: str
    """Opens the names of its widgets and boxes."""
    rules: ProjectSettings
    chosen: dict[str, Any]
    """The choices that differ from ``rules``. The caller keeps it between runs."""

    def value(self, name: str) -> Any:
        return self.chosen.get(name, getattr(self.rules, name))

    def _choose(self, name: str, value: object) -> None:
        self.chosen[name] = tuple(value) if isinstance(value, list) else value
        if self.chosen[name] == getattr(self.rules, name):
            del self.chosen[name]

    def _plain(self, name: str) -> dict[str, Any]:
        choice = choices.plain(f"{self.prefix}-{name}", self.value(name), partial(self._choose, name))
        return choice | {"label": SETTING_TITLES[name]}

    def _one_of(self, name: str, options: Sequence[str]) -> dict[str, Any]:
        choice = choices.one_of(f"{self.prefix}-{name}", options, self.value(name), partial(self._choose, name))
        return choice | {"label": SETTING_TITLES[name]}

    def _language_codes(self) -> list[str]:
        return [own.code for own in languages_of(self.value("language"))]

    def _choose_language(self, side: str, code: str) -> None:
        a, b = self._language_codes()
        self._choose("language", language_setting(code, b) if side == "A" else language_setting(a, code))

    def draw_choices(self, scale_is_fixed: bool = False) -> None:
        if scale_is_fixed:
            self.chosen.pop("scale", None)
        first, second, third = st.columns(3)
        first.selectbox(
            format_func=lambda name: SCALES[name].title,
            disabled=scale_is_fixed,
            help="It cannot change once the project has answers.",
            **self._one_of("scale", list(SCALES)),
        )
        second.number_input(min_value=1, max_value=MAX_ANNOTATORS, **self._plain("annotators"))
        third.selectbox(format_func=ORDERS.__getitem__, help=_ORDER_TIP, **self._one_of("order", list(ORDERS)))
        with st.container(horizontal=True):
            language.selects(f"{self.prefix}-language", self._language_codes(), self._choose_language)
        with st.container(horizontal=True, gap="medium"):
            st.toggle(**self._plain("links"))
            st.toggle(**self._plain("marks"))
            st.toggle(disabled=not (self.value("links") or self.value("marks")), **self._plain("suggestions"))
            st.toggle(help=_ASSISTANCE_TIP, **self._plain("assistance"))

    def draw_content_choices(self, columns: Sequence[str], has_check_questions: bool) -> None:
        """The choices that depend on what a project holds."""
        with st.container(key=f"{self.prefix}-content"):
            if columns:
                shown = [name for name in self.value("shown_columns") if name in columns]
                choice = choices.with_default(f"{self.prefix}-columns", shown, partial(self._choose, "shown_columns"))
                st.multiselect(SETTING_TITLES["shown_columns"], columns, placeholder="None", **choice)
            if has_check_questions:
                st.number_input(min_value=1, max_value=MAX_CHECK_EVERY, **self._plain("check_every"))

    @property
    def _guidelines_box(self) -> str:
        return f"{self.prefix}-guidelines"

    def _level_texts(self) -> dict[str, str]:
        name = self.value("scale")
        scale = self.rules.rating_scale if name == self.rules.scale else SCALES[name]
        if name == "labels":
            return {f"{self.prefix}-labels": "\n".join(scale.levels)}
        return {
            f"{self.prefix}-{name}-{rating}": text for rating, text in zip(scale.ratings, scale.levels, strict=True)
        }

    def texts(self) -> dict[str, str]:
        """The text that each box starts with, for ``boxes.form``."""
        return {self._guidelines_box: self.rules.guidelines, **self._level_texts()}

    def draw_boxes(self, form: boxes.Form) -> None:
        hint = "What annotators should know before they start"
        st.text_area("Guidelines", placeholder=hint, **form.box(self._guidelines_box))
        if self.value("scale") == "labels":
            [name] = self._level_texts()
            st.text_area(f"Labels: 2 to {MAX_LABELS}, one a line", **form.box(name))
            return
        scale = SCALES[self.value("scale")]
        with st.expander("What each rating means"):
            for rating, name in zip(scale.ratings, self._level_texts(), strict=True):
                st.text_input(scale.in_words(rating), **form.box(name))

    def changes(self, form: boxes.Form) -> dict[str, Any]:
        """In a button's callback: what differs from ``rules``, which may not make sound settings."""
        levels = [form.sent(name, text) for name, text in self._level_texts().items()]
        if self.value("scale") == "labels":
            levels = [line.strip() for line in levels[0].splitlines() if line.strip()]
        typed = {"guidelines": form.sent(self._guidelines_box, self.rules.guidelines), "levels": tuple(levels)}
        return {name: value for name, value in (self.chosen | typed).items() if value != getattr(self.rules, name)}

    def show_stored_labels(self, form: boxes.Form, stored: ProjectSettings) -> None:
        """Resets the box of labels, which are stored without the spaces and empty lines that were typed."""
        name = f"{self.prefix}-labels"
        text = "\n".join(stored.levels)
        if form.sent(name, text) != text:
            boxes.replace(name)

"""The controls for a project's settings, when it is made and afterwards."""

from typing import Any

import streamlit as st

from pages.parts import language
from synwmd_core.annotation.project_settings import (
    MAX_ANNOTATORS,
    MAX_GUIDELINES,
    MAX_LABELS,
    MAX_LEVEL,
    ORDERS,
    SCALES,
    ProjectSettings,
)
from synwmd_core.languages.registry import language_setting, languages_of


def rule_fields(rules: ProjectSettings, key: str, scale_is_fixed: bool = False) -> dict[str, Any]:
    """The fields as they stand, which may not yet make sound settings."""
    guidelines = st.text_area(
        "Guidelines",
        rules.guidelines,
        max_chars=MAX_GUIDELINES,
        placeholder="What annotators should know before they start",
        key=f"{key}-guidelines",
    )
    first, second, third = st.columns(3)
    scale = first.selectbox(
        "Scale",
        list(SCALES),
        list(SCALES).index(rules.scale),
        lambda name: SCALES[name].title,
        key=f"{key}-scale",
        disabled=scale_is_fixed,
        help="It cannot change once the project has answers.",
    )
    annotators = second.number_input(
        "Annotators for each pair", 1, MAX_ANNOTATORS, rules.annotators, key=f"{key}-annotators"
    )
    order = third.selectbox(
        "Queue order",
        list(ORDERS),
        list(ORDERS).index(rules.order),
        ORDERS.__getitem__,
        key=f"{key}-order",
        help="Most informative are the pairs on which the methods disagree. Most useful are those that the meaning "
        "check is least sure of, each time it learns under Review.",
    )
    with st.container(horizontal=True):
        codes = language.selects([own.code for own in languages_of(rules.language)], f"{key}-language")
    with st.container(horizontal=True, gap="medium"):
        links = st.toggle("Collect word links", rules.links, key=f"{key}-links")
        marks = st.toggle("Mark the words that differ", rules.marks, key=f"{key}-marks")
        suggestions = st.toggle(
            "Start from the model's", rules.suggestions, key=f"{key}-suggestions", disabled=not (links or marks)
        )
        assistance = st.toggle(
            "Assistance",
            rules.assistance,
            key=f"{key}-assistance",
            help="Shows the model's score and others' ratings before rating. They anchor the answer.",
        )
    chosen = rules.rating_scale if scale == rules.scale else SCALES[scale]
    if scale == "labels":
        typed = st.text_area(f"Labels: 2 to {MAX_LABELS}, one a line", "\n".join(chosen.levels), key=f"{key}-labels")
        levels = tuple(filter(None, map(str.strip, typed.splitlines())))
    else:
        with st.expander("What each rating means"):
            levels = tuple(
                st.text_input(SCALES[scale].in_words(rating), text, MAX_LEVEL, key=f"{key}-{scale}-{rating}")
                for rating, text in zip(chosen.ratings, chosen.levels, strict=True)
            )
    switches = {"links": links, "marks": marks, "suggestions": suggestions, "assistance": assistance}
    return {
        "guidelines": guidelines,
        "scale": scale,
        "levels": levels,
        "annotators": annotators,
        "order": order,
        "language": language_setting(*codes),
    } | switches

"""A presenter's walk through one pair, a step a screen."""

import streamlit as st

from pages.parts import meaning, pair, show, state
from pages.parts.examples import examples
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.tour import SLIDES
from synwmd_core.scoring.comparison import compare_sentences

stories, titles = examples("stories"), list(SLIDES)
if "tour-step" not in st.session_state:
    linked = st.query_params.get("step")
    st.session_state["tour-step"] = next((step for step in range(len(titles)) if str(step + 1) == linked), 0)
    if pair.current_example(examples()[:1]):
        state.set_languages("en", "en")
        state.set_pair(stories[0].a, stories[0].b)
state.read_address()
show.styles("tour.css")
step = st.session_state["tour-step"]


def move(by: int) -> None:
    st.session_state["tour-step"] = min(max(st.session_state["tour-step"] + by, 0), len(titles) - 1)


with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
    st.button("Back", shortcut="Left", disabled=step == 0, on_click=move, args=(-1,))
    st.html(part("dots", step + 1, len(titles)))
    st.button("Next", shortcut="Right", type="primary", disabled=step == len(titles) - 1, on_click=move, args=(1,))

slide_area, choices = st.container(key="slide"), st.container()
if step == 0:
    with choices:
        story_column, own_column = st.columns([1, 2], vertical_alignment="top")
        with story_column:
            pair.example_select("Story", stories, show_label=False)
        with own_column, st.expander("Take sentences from the audience", icon=":material/edit:"):
            pair.pair_form("Use these")

with slide_area:
    comparison = pair.current_comparison(step=str(step + 1))
    comparison = compare_sentences(
        comparison.scorer.varied(method="synwmd"), comparison.a, comparison.b, state.view().heads
    )
    if step == len(titles) - 1 and meaning.is_ready():
        with show.guarded():
            comparison = meaning.checked(comparison, state.view().glossary)
    slide, story = SLIDES[titles[step]](comparison), pair.current_example(stories)
    scene = f"{story.lesson}\n" if story and step == 0 else ""
    st.html(part("slide", titles[step], scene + slide.caption))
    show.blocks(slide.blocks, f"slide-{step}")
    for notice in comparison.main.notices if step == 0 else ():
        if notice.kind == "input":
            show.message(notice.message, "warning")

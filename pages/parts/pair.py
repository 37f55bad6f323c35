"""Entering a pair, and having it explained."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import show, state
from pages.parts.examples import Example, examples
from synwmd_core.scoring.comparison import Comparison, compare_pair
from synwmd_core.scoring.scorer import Scorer


def current_example(choices: Sequence[Example]) -> Example | None:
    view = state.view()
    return next((example for example in choices if (example.a, example.b) == (view.a, view.b)), None)


def example_select(label: str = "Example", choices: Sequence[Example] = (), show_label: bool = True) -> None:
    by_title = {example.title: example for example in choices or examples()}

    def chosen() -> None:
        if example := by_title.get(st.session_state["example"]):
            state.set_pair(example.a, example.b)

    current = current_example(list(by_title.values()))
    st.session_state["example"] = current.title if current else None
    st.selectbox(
        label,
        list(by_title),
        index=None,
        placeholder="Your own sentences",
        key="example",
        on_change=chosen,
        label_visibility="visible" if show_label else "collapsed",
    )


def pair_form(action: str = "Compare") -> None:
    view = state.view()
    # Only when the pair changed: otherwise moving a slider would wipe out text that is typed but not yet sent.
    if st.session_state.get("text-shows") != (view.a, view.b) or "text-a" not in st.session_state:
        st.session_state["text-a"], st.session_state["text-b"] = st.session_state["text-shows"] = view.a, view.b

    def submit(first: str, second: str) -> None:
        st.session_state.pop("text-shows", None)
        state.set_pair(st.session_state[first], st.session_state[second])

    is_long = max(len(view.a), len(view.b)) > 70 or "\n" in view.a + view.b
    with st.form("pair", border=False):
        for column, side in zip(st.columns(2), "ab", strict=True):
            column.text_area(f"Sentence {side.upper()}", key=f"text-{side}", height="content" if is_long else 96)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(action, type="primary", on_click=submit, args=("text-a", "text-b"))
            st.form_submit_button("Swap", icon=":material/swap_horiz:", on_click=submit, args=("text-b", "text-a"))
            if example := current_example(examples()):
                show.plain(example.lesson)


def current_comparison(**changes: object) -> Comparison:
    """The visitor's pair with their corrections of its parse. Ends the page with a message if it cannot be scored."""
    view = state.view()
    with show.guarded(), st.spinner("Reading the sentences…"):
        return compare_pair(Scorer(view.settings.updated(changes)), view.a, view.b, view.heads)

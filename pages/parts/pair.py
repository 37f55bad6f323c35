"""Entering a pair, and having it explained."""

from collections.abc import Sequence

import streamlit as st

from pages.parts import language, meaning, show, state, unsent
from pages.parts.documents.work import start_with
from pages.parts.examples import Example, examples
from synwmd_core.documents.limits import check_documents
from synwmd_core.documents.splitting import split_both
from synwmd_core.errors import InputError
from synwmd_core.languages.registry import languages_of
from synwmd_core.scoring.comparison import Comparison, compare_pair
from synwmd_core.scoring.given_parses import text_or_parse
from synwmd_core.scoring.scorer import Scorer


def current_example(choices: Sequence[Example]) -> Example | None:
    view = state.view()
    return next((example for example in choices if (example.a, example.b) == (view.a, view.b)), None)


def example_select(label: str = "Example", choices: Sequence[Example] = (), show_label: bool = True) -> None:
    by_title = {example.title: example for example in choices or examples()}

    def chosen() -> None:
        if example := by_title.get(st.session_state["example"]):
            state.set_languages(*example.languages)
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
    # The boxes start from the view, and are made anew only when something else changed the pair. So a slider does
    # not wipe out text that is typed but not yet sent, and Ctrl+Enter leaves the cursor where it is.
    shown, edition = st.session_state.get("boxes", (None, 0))
    edition += shown != (view.a, view.b)
    st.session_state["boxes"] = (view.a, view.b), edition
    keys = [f"text-{side}-{edition}" for side in "ab"]

    def submit(swapped: bool) -> None:
        typed = tuple(st.session_state[key] for key in keys)
        state.set_pair(*typed)
        st.session_state["boxes"] = typed, edition
        if swapped:
            state.swap()

    is_long = max(len(view.a), len(view.b)) > 70 or "\n" in view.a + view.b
    with st.form("pair", border=False):
        for column, name, text, key in zip(st.columns(2), "AB", (view.a, view.b), keys, strict=True):
            column.text_area(f"Sentence {name}", text, key=key, height="content" if is_long else 96)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(action, type="primary", on_click=submit, args=(False,))
            st.form_submit_button("Swap", icon=":material/swap_horiz:", on_click=submit, args=(True,))
            if example := current_example(examples()):
                show.plain(example.lesson)
    stand_in, replaced = st.session_state.get("pair-replaced", (None, None))
    unsent.keep("pair", {keys[0]: view.a, keys[1]: view.b}, replaced if stand_in == (view.a, view.b) else None)


def keep_unsent_under(example: Example) -> None:
    """A page is about to put this example in the pair's place unasked, which must not cost the visitor their typing."""
    st.session_state["pair-replaced"] = (example.a, example.b), [state.view().a, state.view().b]


def way_back() -> None:
    with st.container(key="way-back"):
        if back := state.view().back:
            label = f"Back to {back.page.title()}"
            st.page_link(f"pages/{back.page}.py", label=label, icon=":material/arrow_back:", query_params=back.place)


def documents_offer() -> None:
    """For paragraphs, and for a text that is too long to be one pair."""
    view = state.view()
    with st.container(horizontal=True, vertical_alignment="center"):
        try:
            check_documents(view.a, view.b)
            counts = [len(sentences) for sentences in split_both(view.a, view.b, languages_of(view.settings))]
        except InputError:
            return
        if (min(counts) > 1 or max(counts) > 2) and meaning.is_ready():
            if st.button("Compare as documents", icon=":material/difference:"):
                language.require_models(view.settings)
                start_with(view.a, view.b)
                st.switch_page("pages/documents.py")
            show.plain("With several sentences, Documents matches them one by one and shows only what changed.")


def current_comparison(**in_address: str) -> Comparison:
    """The visitor's pair with their corrections, and its address. Ends the page if it cannot be scored."""
    view = state.view()
    with show.guarded():
        scorer = Scorer(state.settings_for_a_pair())
        # Before scoring, so that a text that is refused outlasts a reload too.
        state.write_address(scorer.settings, **in_address)
    language.require_models(scorer.settings)
    with show.guarded(), st.spinner("Reading the sentences…"):
        a, b = (text_or_parse(text, view.parses) for text in (view.a, view.b))
        return compare_pair(scorer, a, b, view.heads)

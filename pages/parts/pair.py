"""Entering a pair, and having it explained."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.parts import boxes, choices, language, meaning, show, state, visit
from pages.parts.documents import requests
from pages.parts.examples import Example, examples
from synwmd_core.documents.limits import check_documents
from synwmd_core.documents.sentences.splitting import split_both
from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.comparison import Comparison, compare_pair
from synwmd_core.pairs.scoring.given_parses import text_or_parse
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.text.languages.registry import languages_of


def current_example(offered: Sequence[Example]) -> Example | None:
    view = state.view()
    return next((example for example in offered if (example.a, example.b) == (view.a, view.b)), None)


def example_select(label: str = "Example", offered: Sequence[Example] = (), show_label: bool = True) -> None:
    by_title = {example.title: example for example in offered or examples()}

    def chosen(title: str | None) -> None:
        if example := by_title.get(title or ""):
            state.set_languages(*example.languages)
            state.choose_pair(example.a, example.b)

    current = current_example(list(by_title.values()))
    st.selectbox(
        label,
        placeholder="Your own sentences",
        label_visibility="visible" if show_label else "collapsed",
        **choices.one_of("example", list(by_title), current.title if current else None, chosen),
    )


def pair_form(action: str = "Compare", on_sent: Callable[[], None] = lambda: None) -> None:
    view = state.view()
    box_a, box_b = state.PAIR_BOXES

    def submit(swapped: bool) -> None:
        state.set_pair(form.sent(box_a, state.view().a), form.sent(box_b, state.view().b))
        if swapped:
            state.swap()
        on_sent()

    is_long = max(len(view.a), len(view.b)) > 70 or "\n" in view.a + view.b
    with boxes.form("pair", {box_a: view.a, box_b: view.b}, visit.fits_an_address(view)) as form:
        for column, side, name in zip(st.columns(2), "AB", state.PAIR_BOXES, strict=True):
            column.text_area(f"Sentence {side}", height="content" if is_long else 96, **form.box(name))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(action, type="primary", on_click=lambda: submit(swapped=False))
            st.form_submit_button("Swap", icon=":material/swap_horiz:", on_click=lambda: submit(swapped=True))
            form.unsent_notice(f"The sentences have changed. Press {action} for the new result.")
            if example := current_example(examples()):
                show.plain(example.lesson)


def way_back() -> None:
    with st.container(key="way-back"):
        if back := state.view().back:
            label = f"Back to {back.page.title()}"
            st.page_link(f"pages/{back.page}.py", label=label, icon=":material/arrow_back:", query_params=back.place)


def _compare_as_documents() -> None:
    requests.open_texts(state.view().a, state.view().b, parent=state.view().origin)


def documents_offer() -> None:
    """Offers the Documents page for paragraphs, and for a text that is too long to be one pair."""
    view = state.view()
    with st.container(horizontal=True, vertical_alignment="center"):
        try:
            check_documents(view.a, view.b)
            counts = [len(sentences) for sentences in split_both(view.a, view.b, languages_of(view.settings))]
        except InputError:
            return
        if (min(counts) > 1 or max(counts) > 2) and meaning.is_ready():
            st.button("Compare as documents", icon=":material/difference:", on_click=_compare_as_documents)
            show.plain("With several sentences, Documents matches them one by one and shows only what changed.")


def current_comparison() -> Comparison:
    """The visitor's pair with their corrections. Ends the page if it cannot be scored."""
    view = state.view()
    with show.guarded():
        scorer = Scorer(state.settings_for_a_pair())
    language.require_models(scorer.settings)
    with show.guarded(), st.spinner("Reading the sentences…"):
        a, b = (text_or_parse(text, view.parses) for text in (view.a, view.b))
        return compare_pair(scorer, a, b, view.heads)

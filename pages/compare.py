"""Two sentences in; the verdict, then every step."""

import streamlit as st

from pages.parts import controls, language, pair, show, state, terms
from pages.parts.compare import chosen_word, downloads, own_parses, what_if
from pages.parts.compare.answers import FirstCard
from synwmd_core.figures.pair.links import alignment_chart
from synwmd_core.figures.pair.misleading import misleading_card
from synwmd_core.figures.pair.steps import jump_links, provenance_blocks, receipt_blocks, step_blocks, working_blocks

contents = st.sidebar.container()
controls.sidebar()

pair.way_back()
heading, example, method = st.columns([2.1, 1.15, 1.1], vertical_alignment="bottom")
with heading:
    show.title("Similar, or the same?", "Two sentences in, two answers out, every step shown.")
with example:
    pair.example_select()
with method:
    controls.method_select()
pair.pair_form()
pair.documents_offer()
language.offer(state.view().a, state.view().b)

card = FirstCard(pair.current_comparison())
comparison = card.comparison
chosen = state.view().word
with st.container():
    if miss := state.view().miss:
        st.html(misleading_card(comparison, miss))
    show.blocks(provenance_blocks(comparison), "provenance")
show.charts([alignment_chart(comparison.main, chosen)], "links", state.choose_word)
tools = st.container(horizontal=True)
pinned = st.container()
with tools:
    chosen_word.word_select(comparison)
    what_if.pin_button()
    terms.glossary_box()
    terms.overruling(comparison.main)
working = working_blocks(comparison.main)
with st.container():
    show.blocks(working, "working")
with st.container():
    show.blocks(receipt_blocks(comparison, chosen), "receipt", state.choose_word)

steps = dict(step_blocks(comparison, chosen))
contents.html(jump_links(steps, has_working=bool(working)))
for step, blocks in steps.items():
    show.blocks(blocks, step, state.choose_word)
    if step == "structure":
        correction, upload = st.columns(2)
        with correction:
            what_if.head_correction(comparison)
        with upload:
            own_parses.uploads()
has_given_tree = comparison.a.parse.is_given or comparison.b.parse.is_given
has_parser = any(own.pipeline for own in comparison.scorer.languages)
if not (has_given_tree or has_parser):
    # There is no step for the trees, below which these would stand.
    own_parses.uploads()
what_if.left_out(comparison)
chosen_word.card(comparison)

card.finish()
with tools:
    downloads.downloads(comparison)
with pinned:
    what_if.pinned_change(comparison)

"""Two sentences in; the verdict, then every step."""

import streamlit as st

from pages.parts import controls, pair, show, state
from pages.parts.compare import chosen_word, downloads, what_if
from synwmd_core.figures.pair.steps import receipt_blocks, step_blocks, verdict_blocks
from synwmd_core.scoring.comparison import parameters_shown

state.read_address()
controls.sidebar(parameters_shown(state.settings().method))

pair.way_back()
heading, example, method = st.columns([2.1, 1.15, 1.1], vertical_alignment="bottom")
with heading:
    show.title("Why are they similar?", "Two sentences in, every step shown.")
with example:
    pair.example_select()
with method:
    controls.method_select()
pair.pair_form()

comparison = pair.current_comparison()
chosen = state.view().word

show.blocks(verdict_blocks(comparison, chosen), "verdict", state.choose_word)
with st.container(horizontal=True):
    chosen_word.word_select(comparison)
    what_if.pin_button(comparison)
    downloads.downloads(comparison)
with st.container():
    what_if.pinned_change(comparison)
    show.blocks(receipt_blocks(comparison, chosen), "receipt", state.choose_word)

for step, blocks in step_blocks(comparison, chosen):
    show.blocks(blocks, step, state.choose_word)
    if step == "structure":
        what_if.head_correction(comparison)
what_if.left_out(comparison)
chosen_word.card(comparison)

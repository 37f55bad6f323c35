"""The first card. The page is drawn at once, and again when the meaning check has answered."""

import streamlit as st

from pages.parts import meaning, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.pair.answers import CHECKING, answers_card
from synwmd_core.figures.pair.steps import pair_bar
from synwmd_core.pairs.scoring.comparison import Comparison


class FirstCard:
    def __init__(self, comparison: Comparison) -> None:
        self._glossary = state.view().glossary
        self._is_ready = meaning.is_ready()
        self.comparison = meaning.known(comparison, self._glossary) or comparison
        st.container(key="pair-bar").html(pair_bar(self.comparison.main))
        self._place = st.empty()
        self._place.html(answers_card(self.comparison.main, CHECKING if self._is_ready else meaning.NO_MODEL))
        with st.container():
            if not self._is_ready:
                meaning.download_status()

    def finish(self) -> None:
        """Run the check if it is still to do. Every chart marks what it finds, so the page then starts again."""
        if self.comparison.main.meaning or not self._is_ready:
            return
        try:
            meaning.checked(self.comparison, self._glossary)
        except SynWMDError as error:
            self._place.html(answers_card(self.comparison.main, str(error)))
        else:
            visit.draw_again()

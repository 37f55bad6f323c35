"""One pair under every method and embedding, and what each idea adds."""

import streamlit as st

from pages.parts import controls, language, meaning, pair, show, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.pair.methods import ladder, methods_chart, sweep_charts
from synwmd_core.figures.pair.model_gap import gap_charts
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.comparison import compare_sentences, parameters_shown
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving.policy import offered_embeddings
from synwmd_core.settings import Settings

controls.sidebar(parameters_shown("synwmd"))

heading, example = st.columns([3, 1.15], vertical_alignment="bottom")
with heading:
    show.title("One pair, every method", "See what each idea of the two papers adds.")
with example:
    pair.example_select()
pair.pair_form()
language.offer(state.view().a, state.view().b)

comparison = pair.current_comparison()
if comparison.scorer.entry.is_cross_encoder:
    show.plain(
        "A cross-encoder has no word vectors, so these methods run on the default ones. Compare shows its score."
    )
    comparison = compare_sentences(comparison.scorer.varied(method="synwmd"), comparison.a, comparison.b)
comparison = meaning.known(comparison, state.view().glossary) or comparison
settings = comparison.scorer.settings
others = [name for name in offered_embeddings() if settings.is_english or not describe(name).only_english]
embeddings = list(dict.fromkeys([settings.embedding, *others]))


def settings_on(embedding: str) -> Settings:
    return settings if embedding == settings.embedding else settings.updated(controls.embedding_change(embedding))


def explain(picked: object) -> None:
    method, _, embedding = str(picked).partition(" ")
    if method in METHODS and embedding in embeddings:
        state.set_settings(settings_on(embedding).updated({"method": method}))
        visit.go_to("compare")


show.heading(
    "Side by side",
    "Each method has its own scale, so compare ratings rather than similarities. Click a bar to have it explained.",
)
charts, by_model = [], []
with st.container(), st.spinner("Reading the pair with each embedding…"):
    for place, name in enumerate(embeddings):
        try:
            scorer = Scorer(settings_on(name))
            a, b = scorer.analyse_parses([comparison.a.parse, comparison.b.parse])
            own = compare_sentences(scorer, a, b)
            charts.append(methods_chart(own, f"methods-{place + 1}"))
            by_model.append(own.main)
        except SynWMDError as error:
            show.message(str(error), "error")
show.charts(charts, "methods", explain)
if len(embeddings) == 1:
    show.plain("To set your own models beside this one, start the server with --allow-embedding hf:NAME_OR_FOLDER.")
elif len(by_model) > 1 and "embedding" in comparison.scorer.entry.parameters:
    show.heading(
        "The words on which the models disagree",
        f"Under {comparison.scorer.entry.title}, a bar to the right is a word that makes the pair more alike for "
        f"{comparison.scorer.embedding.title} than for the other model. All words together make the gap.",
    )
    show.charts(gap_charts(by_model[0], by_model[1:]), "gaps")

show.heading(
    "From WMD to SynWMD, one idea at a time", "Each rung changes one thing. Choose one to see its flows and its plan."
)
cards, rungs = ladder(comparison)
show.cards(cards)
show.charts(rungs, "ladder")

show.heading("What the parameters do", "The similarity as one parameter moves. The ring is its value under Parameters.")
show.charts(sweep_charts(comparison), "sweeps")

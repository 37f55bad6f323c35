"""A presenter's walk through one pair, or two short documents, a step a screen."""

import streamlit as st

from pages.parts import language, meaning, pair, presenting, show, state, visit
from pages.parts.examples import examples
from synwmd_core.figures.markup import part
from synwmd_core.figures.tour.document_slides import DOCUMENT_SLIDES
from synwmd_core.figures.tour.pair_slides import FIRST_CHECKED, PAIR_SLIDES
from synwmd_core.figures.tour.slides import Question
from synwmd_core.pairs.scoring.comparison import compare_sentences

stories = examples("stories")
if not visit.place() and pair.current_example(examples()[:1]):
    # Nobody asked for this pair, so what is typed in the boxes stays.
    state.set_languages("en", "en")
    state.set_pair(stories[0].a, stories[0].b)
show.styles("tour.css")

story = pair.current_example(stories)
question = Question(*story.question) if story else Question()
as_documents = story is not None and story.as_documents and meaning.is_ready()
count = len(DOCUMENT_SLIDES if as_documents else PAIR_SLIDES)
step = presenting.current_step(count)
slide_area = st.container(key="slide")
presenting.control_bar(stories, step, count)

with slide_area:
    language.offer(state.view().a, state.view().b)
    comparison = pair.current_comparison()
    with show.guarded():
        if as_documents:
            slide = DOCUMENT_SLIDES[step](presenting.compared_as_documents(comparison), question)
        else:
            scorer = comparison.scorer.varied(method="synwmd")
            comparison = compare_sentences(scorer, comparison.a, comparison.b, state.view().heads)
            if step >= FIRST_CHECKED and meaning.is_ready():
                with st.spinner("Checking the meaning…"):
                    comparison = meaning.checked(comparison, state.view().glossary)
            slide = PAIR_SLIDES[step](comparison, question)
    st.html(part("slide", slide.title, story.lesson if story and step == 0 else slide.caption))
    show.blocks(slide.blocks, f"slide-{step}")

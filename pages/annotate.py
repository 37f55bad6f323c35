"""Rate pairs and correct their word links, by keyboard."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation import editor, identity, projects, session

show.styles(editor.STYLES)
project = projects.header("Annotate", "How close are the two meanings? One key rates, saves and moves on.")

with show.guarded():
    rules = project.rules
    annotator = identity.known_name(project)

if annotator is None:
    if rules.guidelines:
        show.message(rules.guidelines)
    identity.ask_name("Start")
    st.stop()

session.show_session(session.session_for(project, annotator))
session.instructions(rules)
identity.change_button()

"""Rate pairs and correct their word links, by keyboard."""

from pages.parts import language, show
from pages.parts.annotation import editor, identity, projects, session
from synwmd_core.annotation.annotating.suggestions import settings_in

show.styles(editor.STYLES)
project = projects.header("Annotate", "How close are the two meanings? One key rates, saves and moves on.")

with show.guarded():
    rules = project.rules
    annotator = identity.known_name(project)

if annotator is None:
    if rules.guidelines:
        show.message(rules.guidelines)
    identity.ask_name(project, "Start")
    show.stop()

language.require_models(settings_in(rules.language))
session.news_of_guidelines(project, rules)
session.show_session(project, annotator, rules)
session.instructions(rules)
identity.change_button(project)

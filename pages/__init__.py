"""The app's pages. Each is a Streamlit script that reads from top to bottom, and ``app.py`` lists them.

A page only arranges. ``synwmd_core`` computes, ``synwmd_core.figures`` draws, and ``synwmd_core.serving`` keeps a
visitor's work. Before you add a widget, read "The pages' state" in docs/architecture.md.

- ``compare``: two sentences, with every step of their score. Start here.
- ``documents``: two long texts and their review, or an answer against its source.
- ``tour``: one pair as slides.
- ``dataset``: a file of pairs.
- ``methods``: one pair under every method.
- ``benchmarks``: the measured quality.
- ``annotate``, ``review``: an annotation project, for its annotators and for its lead.
- ``parts``: the pieces that the pages are made of.
"""

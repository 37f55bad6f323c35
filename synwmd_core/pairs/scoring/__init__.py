"""Puts the steps of ``pairs`` together. The rest of the product compares sentences through ``Scorer``.

- ``scorer``: ``Scorer``, from settings and two texts to a score, an explanation or a meaning. Start here.
- ``comparison``: one pair under several methods, as the pages show it.
- ``warnings``: what a score could not use, and the differences that it hardly feels.
- ``discount``: what a translation loses of its similarity for untranslated text.
- ``narration``: one plain sentence on why a pair got its score.
- ``what_if``: the score without each word, and what changed between two results.
- ``model_gap``: which words make two embeddings disagree.
- ``corrections``: keeps a user's corrections of a tree through an edit.
- ``provenance``: what a scorer borrows from another embedding or language.
- ``readiness``: which models a language still lacks.
- ``fitted_store``: finds flow tables, whitenings and calibrations by id or by file.
- ``glossaries`` and ``given_parses``: the same for glossaries and parses that were given to the app.
"""

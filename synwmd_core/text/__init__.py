"""Tokens, dependency trees and languages: from a text as typed to what the methods and rules read.

- ``tokens``: the records ``Token`` and ``Parse``. Start here.
- ``language``: the record ``Language``.
- ``limits``: checks that a text can be scored.
- ``cleaning``: evens out quotes, spaces, dashes and signs before parsing.
- ``capitals``: gives a text in capitals its ordinary case.
- ``parser``: parses with spaCy.
- ``words``: which tokens are words, and how common a word is.
- ``frequencies``: which of two languages a word belongs to.
- ``trees``: depths, distances and subtrees.
- ``phrases``: cuts a sentence into phrases along its tree.
- ``encoder_input``: a parse as an embedding reads it.
- ``conllu``: trees in and out as CoNLL-U.
- ``links``: word links in and out as Pharaoh text, and their agreement.
- ``placeholders``: placeholders, tags and addresses, which a translation must keep.
- ``languages``: what the rules know of each language: negations, numbers, modals and so on.
"""

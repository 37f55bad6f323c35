"""Support: from 0 to 1, how far one text says what a sentence of another does. It is worked out in two ways.

For two versions of a document, it is a figure beside each status:

- ``sentence_support``: of a changed, added or removed sentence, and how much each of its words differs.

For an answer, it decides the verdict on each claim:

- ``sources``: a source, read once, and the sentences of it that bear on a claim.
- ``claim_support``: the chance that the source supports a claim, by a fitted formula.
- ``records``: a source as it is given, and an excerpt of it.
"""

"""Support: from 0 to 1, how far one text says what a sentence of another does.

- ``reading``: the one-way question, which a trained model answers for answers and for versions alike.
- ``sentence_support``: of a changed, added or removed sentence of a document, and how much each of its words differs.
- ``sources``: an answer's source, read once, and the sentences of it that bear on a claim.
- ``numbers``: the numbers of a source or an answer.
- ``records``: a source as it is given, and an excerpt of it.
"""

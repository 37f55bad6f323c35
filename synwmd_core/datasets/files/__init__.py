"""Users' files as pairs, sentences and labels. ``tables`` gives the cells, and these modules say what they mean.

- ``columns``: the one way to choose columns. Each reader below declares the roles that it needs.
- ``pairs``: two sentences a row, perhaps with a gold value and an id.
- ``pair_columns``: the roles of such a file, and how a gold value is read.
- ``sts``: the layout of the STS datasets, whose ratings are in a file of their own.
- ``answers``: a source, an answer and perhaps a question in each row.
- ``answer_columns``: the roles of such a file.
- ``gold_links``: pairs to align, and the links that they should get.
- ``sentences``: single sentences, for search and corpora.
- ``labelled``: sentences with a class each.
- ``glossary``: a glossary of terms.
- ``parses``: a tree from a CoNLL-U file.
"""

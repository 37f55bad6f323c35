"""The pieces of the Compare page. Its charts come from ``synwmd_core.figures.pair``.

- ``answers``: the first card, which is drawn again once the meaning check has answered.
- ``chosen_word``: following one word through every chart.
- ``what_if``: pinning a result, leaving out each word, and correcting a tree.
- ``own_parses``: the visitor's own trees, from CoNLL-U files.
- ``downloads``: the report, the JSON and the parses.
"""

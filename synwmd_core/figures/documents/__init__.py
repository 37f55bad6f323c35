"""The figures of two documents, and of an answer against its source: for a page, a terminal and a spreadsheet.

- ``marks``: which words of each sentence are marked as a change of meaning or as an edit.
- ``views``: the entries and both texts side by side as HTML, and the report.
- ``terminal``: the same as lines of text, for ``synwmd diff``.
- ``changes``: the same as the rows of a spreadsheet.
- ``flow``: a Sankey diagram of which sentences of A became which of B.
- ``claims``: an answer's claims beside their evidence, as HTML, as lines of text and as rows.
"""

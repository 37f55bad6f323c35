"""Reads a PDF, which has only letters at positions, so that all its structure is a guess.

- ``reading``: calls the steps below. Start here.
- ``pages``: the words, pictures and lines that are painted on a page.
- ``drawings``: which lines and shapes are tick boxes, drawings or mere layout.
- ``annotations``: links, the values of a form, and typed notes.
- ``margins``: takes running heads, page and line numbers and footnotes out of the body.
- ``layout``: guesses the body's paragraphs, headings and tables.
- ``printed``: makes the outline. Beside a file of another format, it takes that file's structure where they agree.
"""

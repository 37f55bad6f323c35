"""One random edit to the markup of a real file, judged by another program: is it ever passed over?

- ``trials``: runs the edits of one format, and counts. ``python -m benchmarks.quality.random_edits.trials --help``
- ``word``, ``html``, ``pdf``: each finds its files, edits them, and has LibreOffice, Chromium or PDFium render them.

The editors and the renderers share no code with the readers.
"""

"""Charts, reports and terminal output, made from the records of the other packages. Nothing here decides a score.

The browser draws the charts with the scripts in ``assets/web/``, and all HTML comes from ``assets/templates/``.

- ``chart``: ``Chart``, the record that every figure becomes, and its colours.
- ``markup``: HTML from the templates, with every value escaped.
- ``marking``: the one way to cut a text into marked and unmarked pieces.
- ``report``: blocks of HTML and charts as one file that needs no network.
- ``pair``: the figures of two sentences. Start here for a chart on the Compare page.
- ``documents``: the figures of two documents, and of an answer against its source.
- ``dataset``: the figures of a scored file.
- ``tour``: the slides of the Tour page.
- ``notebook``: a result as a notebook's output, and as plain Plotly figures.
- ``saved_figures``: the charts of a result, each with a title and a legend. ``saving`` writes them as files.
- ``scripts``: the scripts and style sheets that the app serves and a report inlines.
- ``paper_tables``, ``quality_tables``: the tables and charts of the Benchmarks page.
"""

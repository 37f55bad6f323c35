"""The pieces of the Dataset page. Its work lives in ``synwmd_core.serving.dataset_work``.

- ``choosing``: the widgets for a file, its sheet and its columns.
- ``opening``: makes an upload or a sample the page's work.
- ``running``: the form that starts the scoring, and its progress.
- ``results``: the summary, the table of all pairs, and the downloads.
- ``searching``: the sentences that are nearest to a query.
- ``arriving``: opening a row on another page, and coming back to it.
- ``names``: the names of the page's boxes and widgets.
"""

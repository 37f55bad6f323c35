"""The pieces of the Documents page. Its work lives in ``synwmd_core.serving.document_work``.

- ``entering``: the boxes, the uploads and the examples.
- ``requests``: makes what was entered the page's work, and starts comparing it.
- ``results``: the progress, and then the entries of two versions or the claims of an answer.
- ``reviewing``: carries a reviewer's decisions between the tab and the server.
- ``downloads``: the redline, the report and the spreadsheets.
"""

"""The slides of the Tour page. Every caption is made from the texts' own results.

- ``slides``: the ``Slide`` record, and the question that a story asks.
- ``pair_slides``: the slides of two sentences.
- ``document_slides``: the slides of two short documents.
"""

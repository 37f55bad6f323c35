"""Many pairs at once: their files, batches, search and evaluation.

- ``files``: a user's file as pairs, sentences or labelled sentences, and the choice of its columns. Start here.
- ``batch``: scores many pairs, in this process, in several or on a cluster.
- ``evaluation``: how well scores agree with gold values; tuning and classification.
- ``weaknesses``: error analysis, which finds the groups of pairs on which a model is wrong.
- ``search``: the sentences that are nearest to a query.
- ``learning``: fits the meaning check to a team's own labels.
- ``scored``: a whole scored file, as the Dataset page shows it.

The formats themselves (CSV, Excel, JSON and so on) are read by ``synwmd_core.tables``.
"""

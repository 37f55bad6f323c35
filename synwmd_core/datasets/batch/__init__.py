"""Scores many pairs: in this process, in worker processes or on a cluster.

What is worked out:

- ``pair_score``: the result for one pair.
- ``pairs``: scores a stream of pairs, a chunk at a time. Start here.
- ``corpus``: the first pass, which fits a word flow or a whitening on the whole dataset.
- ``failures``: keeps an unexpected error in one pair from stopping the rest.
- ``rows``: scores a file's rows, of which some are faulty or list several texts.
- ``contexts``: carries what a translators' file says of each string's use.
- ``unjudged``: tells a score that is no judgement, as for a text in another language.
- ``gate``: which rows fail ``--fail-under``.
- ``findings``: counts and ranks what the meaning check found in a file.
- ``output``: the columns that are added to a file.
- ``frame_columns``: the pairs in a pandas frame.
- ``frame_answers``: the answers in such a frame, and their scores.
- ``frames``: that frame with their scores added.

Where it runs:

- ``runner``: the interface, and the runner for this process.
- ``workers``: local worker processes, and the choice of a runner.
- ``cluster``: a Dask cluster.
- ``jobs``: background threads for the server's pages.
"""

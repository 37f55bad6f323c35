"""Scores against gold values: metrics, tuning, classification and the recorded results.

- ``rated_pairs``: the pairs of a file that have a gold value.
- ``metrics``: correlations, accuracy, ROC AUC and their intervals.
- ``summary``: picks the metrics that suit ratings or labels, for ``synwmd evaluate``.
- ``systems``: several methods or columns of scores on the same pairs.
- ``tuning``: the grid search of ``synwmd tune``.
- ``classification``: the nearest-neighbour classifier of ``synwmd classify``.
- ``quality_tables``: our recorded quality, for the manual and the Benchmarks page.
- ``paper_tables``: our recorded results beside those of the papers.
"""

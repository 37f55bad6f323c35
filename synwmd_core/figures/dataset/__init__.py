"""The figures of a scored file of pairs, for the Dataset page and its report.

- ``summary``: the page from top to bottom: headline numbers, charts, and the pairs that are worth a look.
- ``errors``: error analysis and the table of systems, also for ``evaluate --html``.
- ``pair_list``: a list of pairs with their numbers.
- ``findings``: the ranked report of ``score --meaning --html``.
- ``charts``: the histogram, the scatter plots, and the words that add most distance.
"""

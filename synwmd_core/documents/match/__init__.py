"""Which sentences of A go with which of B. Such a group of sentences is a *match*.

- ``identical``: sections, table cells and sentences that need no model to be paired.
- ``similar``: the rest, by the likeness of their vectors. A sentence that was split has several partners.
- ``moves``: which matches have moved, and the order in which they are shown.

Ties are broken from B's side if ``backwards`` is true, so that swapping the documents swaps the result.
"""

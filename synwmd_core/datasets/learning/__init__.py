"""Fits the meaning check to a team's own labels. The result is a ``TeamHead`` (``pairs/rating/team_head.py``).

- ``examples``: the labelled pairs, and what the check measures in each.
- ``fitting``: the logistic regression on those measurements.
- ``validation``: fits, cross-validates, and declines a head that is not clearly better. ``learn_from`` is the entry.
"""

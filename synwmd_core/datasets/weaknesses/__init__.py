"""Error analysis: the groups of pairs on which a model is wrong more than elsewhere.

- ``study``: the whole analysis of one file, for one system or several. Start here.
- ``traits``: describes each pair by what differs in it.
- ``groups``: makes groups of pairs from those traits, and from a user's columns.
- ``analysis``: measures a model's error in each group, and says it in a sentence.
- ``significance``: which of many groups differ by more than chance.
"""

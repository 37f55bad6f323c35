"""The cards, tables and charts of the Review page. The commands print the same ones.

- ``agreement``: progress, agreement and disputes.
- ``learning``: the meaning check before and after it learned from the gold set.
"""

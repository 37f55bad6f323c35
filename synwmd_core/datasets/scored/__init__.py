"""A scored file, as the Dataset page shows it.

- ``dataset``: the record of a scored file. ``scoring`` makes it, by two methods.
- ``disagreements``: where the meaning check contradicts its labels.
- ``filtering``: filters and sorts its rows.
- ``nearest``: finds the sentences in it that are nearest to a query.
- ``exports``: writes it as a file.
"""

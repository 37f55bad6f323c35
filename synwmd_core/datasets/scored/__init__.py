"""A scored file, as the Dataset page shows it.

- ``dataset``: scores a file by two methods, and holds the result.
- ``filtering``: filters and sorts its rows.
- ``nearest``: finds the sentences in it that are nearest to a query.
- ``exports``: writes it as a file.
"""

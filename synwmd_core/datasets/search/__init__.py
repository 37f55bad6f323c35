"""Finds the sentences that are nearest to a query.

- ``index``: exact search among sentences in memory. Start here.
- ``bounds``: lower bounds on the distance, by which the index skips most sentences.
- ``streaming``: search in a file of any length, a chunk at a time.
- ``kept``: keeps each chunk's parses and vectors on disk, for the next search.
- ``index_folder``: names those files, and deletes the stale ones.
"""

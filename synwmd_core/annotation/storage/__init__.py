"""A project's SQLite file.

- ``project``: opening and creating a project, and saving and undoing an answer.
- ``queries``: records into and out of the tables, within one transaction.
- ``database``: the tables, their migrations, transactions, and SQLite's failures in plain words.
- ``folder``: the projects in the data directory, by name.
- ``team``: who may open a project.
- ``standards``: what the meaning check learned from the gold set.
"""

"""One module for each command. ``register`` adds its flags and help, and ``run`` does its work.

To add a command, write such a module and list it in ``cli/main.py``.

- ``compare``: explains one pair of sentences. Start here.
- ``diff``: compares two documents, or checks an answer against its source, with an exit status for CI.
- ``score``: scores every row of a file, with an exit status for CI.
- ``evaluate``: measures how well the scores agree with a file's ratings or labels.
- ``search``: finds the sentences that are nearest to a query.
- ``align``: links the words of each pair.
- ``classify``: labels sentences by their nearest neighbours.
- ``tune``: finds the best parameters for labelled pairs.
- ``calibrate``: fits the rating, or the meaning check, to labelled pairs.
- ``flow``: builds a flow table from a corpus.
- ``whiten``: fits a whitening of word vectors on a corpus.
- ``project``: creates, imports, exports and measures annotation projects. Its work is in ``project_actions``.
- ``models``: lists and downloads the models.
"""

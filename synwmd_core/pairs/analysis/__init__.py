"""One sentence with its tree and its word vectors, which is what every method starts from.

- ``sentence``: ``Sentence``, and ``analyse``, which runs the embedding on parses.
- ``vectors``: a sentence's vectors in the form that the methods compute with.
"""

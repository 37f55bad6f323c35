"""Embeddings and inference models, and what runs them.

- ``embeddings``: a vector for each word of a sentence. Every score needs these.
- ``inference``: whether one text follows from another, for the meaning check.
- ``cross_encoders``: one score for two texts together, for the method of that name.
- ``runner``: builds ONNX graphs and runs them, for all three.

The parser is in ``text``, and downloads are in ``support``.
"""

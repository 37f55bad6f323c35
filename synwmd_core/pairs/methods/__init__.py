"""The similarity methods. To add one, follow the steps at the top of ``registry.py``.

- ``transport``: SynWMD, WMD and their relatives.
- ``solver``: the exact optimal transport that they need.
- ``flow_table``: SynWMD's word flow, a PageRank over a corpus of trees; and IDF.
- ``flow_files``: the file format of a flow table.
- ``frequency_flow``: word weights for the languages that have no flow table.
- ``hybrid``: the hybrid of SIF and Word Mover's Order.
- ``itemised``: a rating of 5 less a charge for each difference.
- ``baselines``: Jaccard, word order, BERTScore and mean vectors.
- ``model_cosine``: the score that an embedding's own model gives.
- ``cross_encoder``: the score of a model that reads both texts together. ``shapley`` divides its gap.
- ``base``: ``Method``, what every method offers, and ``Context``, what it is given.
- ``registry``: every method by name.
"""

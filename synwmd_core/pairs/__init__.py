"""Compares two sentences: how similar they are and why, and whether their meaning differs.

If you came for SynWMD, read these four in this order. The rest can wait.

1. ``methods/transport.py``: SynWMD itself: each word's flow, the cost between words, and the distance.
2. ``methods/flow_table.py``: the PageRank over a corpus of trees, from which the flow comes.
3. ``methods/hybrid.py``: the other paper's method, which mixes overall meaning with word order.
4. ``scoring/scorer.py``: ``Scorer.compare``, the path from two texts to an ``Explanation``.

Two common questions:

- To add a similarity method, follow the steps at the top of ``methods/registry.py``.
- To learn why a pair is ``unsure``, see the list of all causes at the top of ``meaning/verdict.py``.

The steps, each of which imports only those before it:

- ``explanation``: the records that hold every result.
- ``analysis``: one sentence with its tree and its word vectors.
- ``alignment``: the links between the words of two sentences.
- ``differences``: finds what differs: values, negations, modals, roles, order and wording.
- ``methods``: the similarity methods. SynWMD and the hybrid need neither alignment nor differences.
- ``rating``: from a similarity to an expected human rating.
- ``meaning``: judges whether the differences change the meaning.
- ``scoring``: ``Scorer``, which puts these steps together for the rest of the product.
"""

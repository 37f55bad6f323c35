"""The tables and figures of the SynWMD paper and the hybrid's paper, measured again into ``assets/results.json``.

- ``reproduce``: the command, which saves each run as it ends.
- ``runs``: every run, with its settings and its measure.
- ``data``: the papers' data sets, read and encoded once.

The published figures that stand beside ours are in ``assets/published.toml``.
"""

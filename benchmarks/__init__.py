"""The scripts behind every measured figure and every fitted number. They are not part of the installed package.

Run each from the repository's root, as ``python -m benchmarks.PACKAGE.NAME``. ``docs/evaluation.md`` and
``docs/benchmarks.md`` hold the results.

- ``quality``: how often the product is right, on pairs that it was not fitted on.
- ``papers``: the tables of the two papers, measured again.
- ``fitting``: makes the weights and tables in ``assets/fitted/``.
- ``performance``: time and memory.
- ``speed``: four ratios of speed, against gensim and against the models alone.
- ``pictures``: takes the pictures of the README and the manual.
- ``encoding_cache``: keeps sentences' vectors on disk between runs.
- ``machine``: names the hardware that a figure was measured on.
"""

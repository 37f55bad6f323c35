"""How often the product is right, on pairs that it was not fitted on.

``measure`` is the command. It saves the figures to ``assets/quality.json``, and the tables' words are in
``assets/quality.toml``. These modules measure its parts:

- ``meaning``: the meaning check in English, which is the README's table.
- ``similarity``: similarities, ratings, links and charges. ``links`` scores links against people's.
- ``cross_encoder``: that method's scores and shares. ``error_analysis``: planted and real weaknesses.
- ``documents`` and ``answers``: two long texts, and an answer against its source.
- ``languages``: other languages, and translations.
- ``writing``: saves the figures, and fills the tables into the README and the manual.

These are commands of their own:

- ``sample``: records the fixed sample on which a test measures the README's figures again.
- ``learning``: what a team's own labels teach the meaning check.
- ``charts``: how readable the charts of long pairs are.

These read the data, for ``benchmarks.fitting`` too:

- ``meaning_data``, ``rated_data`` and ``translated_data``: the public sets, and our model-labelled ones in ``cases/``.
- ``meaning_cache``: keeps the inference models' answers on disk, and spreads work over the cores.
"""

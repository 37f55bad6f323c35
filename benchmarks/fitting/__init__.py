"""The scripts that write ``assets/fitted/``. The first three entries form a chain: after one, rerun those below it.

- ``fit_alignment``: the aligner's weights.
- ``fit_itemised``: the prices of the itemised method.
- ``fit_calibration``, then ``fit_translated_ratings``: every method's rating curves.
- ``fit_meaning``: the meaning check's calibration and thresholds, for the adapters from ``benchmarks.training``.
- ``fit_team_migration``: the formulas that migrate a team's check of version 1.
- ``fit_answers``: the weights with which answers are checked against their sources.
- ``choose_link_weights``: prints the numbers for the aligner of other languages.
- ``build_lexicon`` and ``build_capitals``: the English word lists.
- ``shipping``: writes fitted weights to their file.
"""

"""Quantities, frequencies, dates and times in English text, with their bounds.

- ``reading``: ``find_values`` runs the finders in turn, and adds bounds such as "at least". Start here.
- ``numeral_text``: the plain form of a sentence that the finders search.
- ``dates``: finds dates, years and times of day.
- ``quantities``: finds amounts, ranges and frequencies.
- ``units``: the spellings of units and currencies.
"""

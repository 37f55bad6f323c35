"""Translators' files as rows: XLIFF 1.2 and 2, TMX and gettext PO.

- ``reading``: tells the format, and picks one pair of languages. Start here.
- ``segments``: the ``Segment`` that every format is read into.
- ``po``: gettext's catalogues.
- ``plurals``: which source text each plural form of a catalogue translates.
- ``xliff`` and ``tmx``: their units.
- ``inline``: the text, codes and sub-flows inside a unit of either.
"""

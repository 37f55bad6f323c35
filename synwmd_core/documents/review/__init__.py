"""What a reviewer decides on the entries of a comparison.

- ``decisions``: a verdict and a comment for each entry, and how edits from several tabs are merged.
- ``decided``: entries for decisions on sentences that the check now calls reworded.
- ``keys``: the hashes by which stored decisions find their entries again. Stored reviews depend on every character.
"""

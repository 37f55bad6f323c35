"""What a reviewer decides on the entries of a comparison.

- ``decisions``: a verdict and a comment for each entry, and how edits from several tabs are merged.
- ``keys``: the hashes by which stored decisions find their entries again. Stored reviews depend on every character.
"""

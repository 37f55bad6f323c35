"""From a method's similarity to the rating from 0 to 5 that people would be expected to give.

- ``curves``: ``Curve``, which does that for one choice of settings, and ``Calibration``, a set of curves.
- ``fitting``: fits a curve to rated pairs.
- ``team_head``: a team's own last step of the meaning check, which a calibration can hold in place of curves.
- ``files``: the file formats of calibrations.
"""

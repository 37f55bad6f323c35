"""The meaning check: exact values, a trained inference model, and one calibration.

For why a pair is ``unsure``, see the list of causes at the top of ``verdict.py``.

- ``judge``: ``Judge``, which runs the steps below. Start here.
- ``questions``: the texts that the inference model is asked about.
- ``reading``: its answers, and its marks on the tokens.
- ``chances``: the calibration of its answers, and the threshold for ``same``.
- ``verdict``: from the chances to the relation, and to the differences that matter.
- ``marked``: cuts out the phrases that the model marks.
- ``reasons``: each difference's kind and reason, in the user's words.
- ``signals``: what a team's own check reads. ``migration`` makes a check of version 1 read it too.
- ``options``: the user's choice of model and glossary.
"""

"""The meaning check: judges whether the differences that ``differences`` found change the meaning.

For why a pair is ``unsure``, see the list of causes at the top of ``verdict.py``.

- ``judge``: ``Judge``, which runs the steps below. Start here.
- ``evidence``: gathers the differences, their itemised charges and the inference model's answers.
- ``questions``: the texts that the inference model is asked about.
- ``features``: the evidence as named numbers.
- ``formulas``: the fitted formulas that turn those numbers into chances.
- ``verdict``: from the chances to the relation, and to the differences that matter.
- ``changes``: each difference's kind and reason, in the user's words.
- ``signals``: what a team's own check reads in place of the shipped formula.
- ``options``: the user's choice of model and glossary.
"""

"""An outline cut into sentences.

- ``splitting``: where a sentence ends, and what is code or data. By rule, with no model.
- ``references``: which clause a phrase such as "see 4.2(b)" points to.
- ``analysis``: the parses and vectors of many sentences, for those steps that need them.
"""

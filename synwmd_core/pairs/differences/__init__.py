"""Finds what differs between two aligned sentences. ``methods.itemised`` prices that, and ``meaning`` judges it.

Everything here is reached through ``PairAnalysis``.

- ``analysis``: ``PairAnalysis``, with one entry for each sort of difference. Start here.
- ``findings``: ``Finding``, the record of what one rule found.
- ``aligned_pair``: the two sentences in a fixed order, with their links.
- ``rules``: the list of the rules, in the order in which they run. Add a rule here.
- ``sides``: what a rule is given, and how it makes a finding.
- ``exact``: the rules for values, codes and known terms, which bind the meaning check.
- ``logic``: the rules for negation, modals, conditions, quantifiers and names, which the itemised method
  prices and the score's warnings name.
- ``order``: swapped roles and moved phrases.
- ``wording``: which tokens are unchanged, moved or different, for the meaning check.
- ``runs`` and ``phrases``: pair up the tokens that differ, and join them into whole phrases.
- ``changed_words``: the differing words one by one, as the itemised method prices them.
- ``kinds``: the kinds of difference by which error analysis groups pairs.
- ``undoing``: B with some of its differences undone, by which a cross-encoder is explained.
- ``glossary``: a user's equivalent and distinct terms.
- ``quoting``: quotes words in a reason.

A rule knows a language only through ``Cues`` and its ``Vocabulary``, in ``text/languages/cues.py``.
"""

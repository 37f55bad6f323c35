"""Finds what differs between two aligned sentences. ``methods.itemised`` prices that, and ``meaning`` judges it.

Everything here is reached through ``PairAnalysis``, and every difference is a ``Finding``.

- ``analysis``: ``PairAnalysis``, with one entry for each sort of difference. Start here.
- ``findings``: ``Finding``, the record of one difference.
- ``aligned_pair``: the two sentences in a fixed order, with their links.
- ``rules``: the list of the rules, in the order in which they run. Add a rule here.
- ``sides``: what a rule is given, and how it makes a finding.
- ``exact``: the rules for values, codes and known terms, which bind the meaning check.
- ``logic``: the rules for negation, modals, conditions, quantifiers and names, which only give evidence.
- ``order``: swapped roles and moved phrases.
- ``edits``: all else that differs between two texts in one language.
- ``translation``: the same between two languages.
- ``runs``: the step that those two share, which pairs up the runs of words that are left over.
- ``typos``: tells a typo from another word that looks alike.
- ``changed_words``: the differing words one by one, as the itemised method prices them.
- ``glossary``: a user's equivalent and distinct terms.
- ``quoting``: quotes words in a reason.

A rule knows a language only through ``Cues`` and its ``Vocabulary``, in ``text/languages/cues.py``.
"""

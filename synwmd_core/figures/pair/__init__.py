"""The figures of two sentences, made from their ``Explanation``.

Read these two first.

- ``steps``: puts the figures in the order of the Compare page and of its report.
- ``words``: ``ShownSentence``, by which every chart names, labels and picks words.

The figures, in the order of that page:

- ``answers``: the first card: whether the meaning changes, and how similar the sentences are.
- ``links``: both sentences with lines between their words. ``bands`` groups the lines.
- ``working``: how the meaning check came to its verdict.
- ``receipt``: the charges of the itemised score, or the shares of a cross-encoder's gap.
- ``trees``: the dependency trees.
- ``bars``: one bar for each word: its weight, or its share of the score.
- ``heatmap``: the cost of moving each word to each other word.
- ``sankey``: the transport plan. ``phrase_plan`` groups a long pair's words into phrases for it.
- ``formulas``: the sum that gives the score.
- ``rating``: where the pair stands among typical pairs.
- ``word_card``: the facts about one chosen word.
- ``setting_words``: the settings as the app names them.
- ``misleading``: the words that mislead the method, in a pair from error analysis.
- ``what_if``: the effect of leaving out a word, of an edit, and of a corrected tree.

For the Methods page:

- ``methods``: one pair under every method, and as a parameter changes.
- ``model_gap``: the words on which two models disagree.
"""

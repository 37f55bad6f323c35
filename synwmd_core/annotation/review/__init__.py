"""What a project's lead works out from the answers: agreement, disputes and the gold set.

- ``pair_answers``: everyone's current answers to one pair, and what is in dispute.
- ``gold``: the one answer that counts for each pair.
- ``adjudication``: the screen on which a lead settles a pair, and saving that answer.
- ``agreement``: how far the annotators agree, all together and two by two.
- ``alpha``: Krippendorff's alpha and its interval.
- ``confusion``: confusion matrices, and agreement on each label.
- ``against_methods``: the annotators and the gold set, compared with the similarity methods.
- ``gold_examples``: the gold set as examples for the meaning check.
- ``standard``: learning from those examples what the team calls the same.
"""

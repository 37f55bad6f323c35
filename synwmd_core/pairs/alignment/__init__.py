"""The word links that a person would draw. Unlike a transport plan, they may leave a word alone.

No score of the two papers depends on them. They are drawn, and ``differences`` starts from them.

- ``aligner``: from two sentences to their links. Start here.
- ``relations``: how two words are related, by spelling and by the lexicon.
- ``features``: what the aligner needs of one sentence, and the evidence that two words give on their own.
- ``context``: the evidence from the words and links around a link.
- ``phrases``: the evidence that two runs of words say one thing.
- ``network``: the fitted weights that turn evidence into a chance.
- ``multilingual``: the simpler aligner for all languages but English.
"""

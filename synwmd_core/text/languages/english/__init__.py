"""English words and rules.

- ``cues``: ``EnglishCues``, which joins the readers below. Start here.
- ``phrases``: the notation of their word lists and phrase tables.

What a sentence states:

- ``negation``: "not", "never", "without", and what they deny.
- ``modals``: "must", "may", "is required to".
- ``quantifiers``: "all", "often", "only", "and", "or".
- ``conditions``: "if", "unless", "because", "before".
- ``roles``: who does what to whom.
- ``numbers``: numbers in digits and in words.
- ``values``: amounts, frequencies, dates and times, made of those numbers.

How two words are related:

- ``spelling``: variants of one word.
- ``abbreviations``: initials, and what they stand for.
- ``wordnet``: synonyms, derived words and opposites from WordNet.
- ``opposites``: further opposites, by list and by prefix.

For documents:

- ``layout_words``: abbreviations that end no sentence, and names such as "Section".
- ``discourse``: what a leading pronoun stands for.
"""

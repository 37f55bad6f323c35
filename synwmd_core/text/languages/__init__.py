"""What depends on a text's language. The rules in ``pairs/differences`` read it through ``Cues``.

- ``registry``: the languages by code, and what each one offers. A new one is added here.
- ``cues``: what the rules may ask about one sentence.
- ``records``: the answers: negations, values, modals, quantifiers and so on.
- ``clauses``: a sentence's tree as clauses.
- ``discourse``: what a comparison of documents asks beyond one sentence.
- ``english``: the English words and rules. Only ``registry`` imports it.
- ``numerals``: reads numbers, units and dates in any language.
- ``conventions``: how each language writes those.
- ``conversion``: from one unit to another.
- ``detection``: guesses a text's language.
"""

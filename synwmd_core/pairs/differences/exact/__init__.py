"""The only rules that may equate two spellings, or overrule the inference model: values, codes and known terms.

Each rule takes ``Sides`` and yields findings. ``differences/rules.py`` lists them.

- ``values``: quantities, frequencies, dates and times in English.
- ``value_match``: whether two values are the same, across units.
- ``numerals``: values in other languages.
- ``value_certainty`` and ``numeral_certainty``: whether two unequal values surely make the texts differ, in English
  and in other languages. ``certainty`` has the tests that they share.
- ``written``: codes, signs and addresses, which are compared as written.
- ``terms``: the user's glossary, and known variants of spelling.
- ``carried``: between two languages, what must carry over unchanged.
- ``untranslated``: what a translation left in the other language.
- ``required_terms``: the terms that the glossary requires of a translation.
"""

"""Rules of logic and wording. They name a difference and give evidence, and the inference model may overrule them.

Each rule takes ``Sides`` and yields findings. ``differences/rules.py`` lists them.

- ``polarity``: negations, negating affixes and opposites.
- ``modals``: duties, rights and possibilities.
- ``quantifiers``: all and some, "only", and "and" against "or".
- ``conditions``: conditions, exceptions, causes and the order of events.
- ``names``: other names and persons, and abbreviations.
"""

"""Rules of logic and wording. The itemised method prices what they find, and warnings name it.

Each rule takes ``Sides`` and yields findings. ``differences/rules.py`` lists them.

- ``polarity``: negations, negating affixes and opposites.
- ``modals``: duties, rights and possibilities.
- ``quantifiers``: all and some, "only", and "and" against "or".
- ``conditions``: conditions, exceptions, causes and the order of events.
- ``names``: abbreviations.
"""

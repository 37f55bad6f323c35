"""What a translation must carry over unchanged: placeholders, tags and addresses.

- ``finding``: finds them in one text.
- ``icu``: the structure of an ICU message, whose branches are to be translated.
- ``matching``: which of them two texts do not share.
"""

"""Two long texts compared for changes of meaning, and an answer checked against its source.

Start with ``compare``, which calls the steps in this order:

- ``readers``: a Word, OpenDocument, PDF, HTML, Markdown or text file as an outline. Word's elements are in ``word``.
- ``sentences``: an outline cut into sentences.
- ``match``: which sentences of A go with which of B, and which have moved.
- ``context``: the two texts that are judged for a match, with their headings, lead-ins and pronouns.
- ``judge``: the status of each match, by rule or by the meaning check.
- ``verdicts``: what the paragraph around a match, and its certain changes, make of the check's verdict.
- ``support``: how far one text says what a sentence of the other does.
- ``remainder``: what differs besides the words: formatting, and all that no reader accounts for.
- ``rank``: every weight, and the order of the entries. Its docstring says how an entry gets its place.
- ``result``: the judgements put together as a ``DocumentComparison``.

Built on those:

- ``answers``: the one-way check of an answer's claims.
- ``review``: what a reviewer decides on each entry.
- ``redline``: the comparison as tracked changes in a Word file.

Shared by all:

- ``records``: the frozen records that the steps pass on.
- ``limits``: how long a document may be.
- ``word_diff``: which words differ as written.
- ``headings``: the words for a match's status and place.
"""

"""The comparison as a Word file: B, with tracked changes that give A again when they are rejected.

``writing`` has ``word_redline``, which calls the steps below. Start there.

**Each version becomes a Word file** (``package``): its own (``opening``), or one that ``plain`` writes from the
``paragraphs`` of its outline. The redline goes to the other side, so both lose whatever no page shows:

- ``unseen``: hidden text, unused bookmarks and the like.
- ``accepting``: their own tracked changes.
- ``fields``: the instructions of fields.
- ``parts``: the parts of the file that nothing shown leads to.

**The way from A's file to B's is written into B's:**

- ``tracking``: walks both files, and pairs their paragraphs, tables and rows by ``alignment``.
- ``inline``: the changes inside a paragraph, whose ``atoms`` are compared by ``edits``.
- ``endings``: the marks that end paragraphs.
- ``margins``: which headers and footers go together.
- ``deleted``: copies of what only A has.
- ``looks``: what those need to look as they did, from ``properties`` and ``lists``.
- ``marks`` and ``runs``: small operations on Word's XML.

**Comments are added** (``comments``):

- ``wording``: rewords what the comparison says of A and B.
- ``checking``: finds whatever rejecting or accepting all does not restore.
"""

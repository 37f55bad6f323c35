"""The comparison as a Word file: B, with tracked changes that give A again when they are rejected.

- ``writing``: ``word_redline``, which calls the steps below.
- ``package``: the Word file to be marked, which is B's own or one written from B's outline.
- ``paragraphs``: both documents as paragraphs and table rows, and which of A's go with which of B's.
- ``tracking``: writes the insertions and deletions.
- ``comments``: puts comments on them.
- ``runs``: small operations on Word's XML.

The file goes to the other side, so it must hold nothing that B does not show. ``package`` first clears it with:

- ``unseen``: hidden text, unused bookmarks and the like.
- ``accepting``: B's own tracked changes.
- ``fields``: the instructions of fields.
- ``parts``: the parts of the file that nothing shown leads to.
"""

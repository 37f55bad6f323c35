"""Reads a .docx file as it shows with every tracked change accepted.

- ``reading``: walks the stories, tables and paragraphs. Start here.
- ``runs``: reads what is inside a paragraph.
- ``package``: the parts of the file, and how they point to each other.
- ``content``: the children of an element that are its content.
- ``numbering``, ``notes``: automatic numbers and bullets, and footnotes and endnotes.
- ``tables``: where cells stand, and which are merged.
- ``fields``: fields, such as a page number, a tick box or a drop-down list.
- ``equations``: an equation on one line.
- ``drawings``: pictures, charts and shapes, which are listed as not read.
- ``visibility``: content that Word does not display. The redline, a copy with tracked changes, uses it too.

How the text looks:

- ``properties``, ``styles``: the properties of a paragraph, a run or a cell, with those from its styles.
- ``formatting``: which of them are mere formatting.
- ``appearance``, with ``colours``: what they come to, and whether the text can be read.
- ``grid``, ``sections``, ``placement``: the room that tables, pages and drawings give the text.

What else the file has:

- ``markup``: the elements that only wrap text or mark a point in it.
- ``stored``: the values behind fields and content controls.
- ``parts``: the settings, and the parts that are not read.

Whatever none of these names becomes a leftover, which is reported where it differs.

**To support one more XML element:**

1. Add a branch to one method. Choose the method by where the element occurs:

   - ``_blocks`` in ``reading``: beside paragraphs and tables.
   - ``_inline`` in ``runs``: in a paragraph, beside runs. A run is Word's stretch of text with one formatting.
   - ``_run`` in ``runs``: in a run. An element that shows one fixed character needs only an entry in ``_CHARACTERS``.

   To write text, a branch of ``_run`` calls ``self._show(text, look, own)``. That leaves out hidden and
   struck-out text, and records the anchor ``own``, by which the redline finds the text again.

   An element that shows nothing of its own needs only an entry in ``markup``.
   Tags are shortened: ``w:tab`` is "tab", an equation's ``m:r`` is "m.r" and a drawing's ``a:t`` is "a.t".
2. If the element is a child of a run and itself shows something, add it to ``_SHOWN_IN_RUNS`` in
   ``synwmd_core/documents/redline/runs.py``. An element that only contains other runs, such as ``ruby``, needs no
   entry, since the redline finds the text of those inner runs.
3. If the element is a property that cannot change a reading, give it a name in ``formatting``.
4. Add a test to ``tests/documents/readers/test_word.py`` or ``test_word_differences.py``.
5. Update "What is read" in ``docs/documents.md``.
"""

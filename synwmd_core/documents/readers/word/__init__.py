"""Reads a .docx file as it shows with every tracked change accepted.

- ``reading``: walks the XML and writes what each element shows. Start here.
- ``package``: the parts of the file, and how they point to each other.
- ``styles``: the properties of a paragraph or a run, such as hidden or struck out.
- ``numbering``: automatic numbers and bullets.
- ``fields``: fields, such as a page number, a tick box or a drop-down list.
- ``equations``: an equation on one line.
- ``drawings``: pictures, charts and shapes, which are listed as not read.
- ``visibility``: content that Word does not display. The redline, a copy with tracked changes, uses it too.

**To support one more XML element:**

1. In ``reading``, add a branch to one method of ``_WordReader``. Choose the method by where the element occurs:

   - ``_blocks``: beside paragraphs and tables.
   - ``_inline``: in a paragraph, beside runs. A run is Word's stretch of text with one formatting.
   - ``_run``: in a run. An element that shows one fixed character needs only an entry in ``_CHARACTERS``.

   To write text, a branch of ``_run`` calls ``self._show(text, properties, own)``. That leaves out hidden and
   struck-out text, and records the anchor ``own``, by which the redline finds the text again.

   Without a branch, ``_blocks`` and ``_inline`` read the element's children, and ``_run`` skips the element.
   Tags are shortened: ``w:tab`` is "tab", an equation's ``m:r`` is "m.r" and a drawing's ``a:t`` is "a.t".
2. If the element is a child of a run and itself shows something, add it to ``_SHOWN_IN_RUNS`` in
   ``synwmd_core/documents/redline/runs.py``. An element that only contains other runs, such as ``ruby``, needs no
   entry, since the redline finds the text of those inner runs.
3. If the element is a property of a run or a paragraph, list it in ``styles``, which ignores all other properties.
4. Add a test to ``tests/documents/readers/test_word.py``.
5. Update "What is read" in ``docs/documents.md``.
"""

"""Reads a .docx file as it shows with every tracked change accepted.

- ``reading``: walks the XML and writes what each element shows. Start here.
- ``package``: the parts of the file, and how they point to each other.
- ``styles``: the properties of a paragraph or a run, such as hidden or struck out.
- ``numbering``: automatic numbers and bullets.
- ``fields``: fields, such as a page number, a tick box or a drop-down list.
- ``equations``: an equation on one line.
- ``drawings``: pictures, charts and shapes, which are listed as not read.
- ``visibility``: what no page shows. The redline uses it too.

**To read one more element**, add a branch in ``reading``, to the method of ``_WordReader`` for where it stands:

- ``_blocks``: beside paragraphs and tables.
- ``_inline``: in a paragraph, beside runs.
- ``_run``: in a run. An element that is one fixed character needs only an entry in ``_CHARACTERS``.

The first two read through an element that they do not know, and ``_run`` skips one. Tags have lost their namespaces:
``w:tab`` is "tab", an equation's ``m:r`` is "m.r" and a drawing's ``a:t`` is "a.t". If the element is a child of a run
and shows something, add it to ``_SHOWN_IN_RUNS`` in ``redline/runs.py`` too. A property of a run or a paragraph must be
listed in ``styles`` to be seen. The tests are in ``tests/documents/readers/test_word.py``.
"""

"""A file as an ``Outline``: the text that a person sees, its blocks, and what could not be read.

- ``outline``: the records that every reader returns. Start here.
- ``any_file``: ``read_document``, which tells the format and calls its reader.

The readers:

- ``word``: .docx files. Its docstring says where to add an element.
- ``opendocument``: .odt files.
- ``pdf``: PDF files.
- ``web``: HTML and Markdown. Its docstring says where to add an element or a property.
- ``text``: plain text, whose blocks are guessed from its lines.

What they share:

- ``builder``: ``OutlineBuilder``, into which a reader writes what it finds.
- ``structure``: gives each block its parents and the name of its place.
- ``tables``: the heads of a table's cells.
- ``markers``: typed bullets and clause numbers.
- ``characters``: symbol fonts, raised and lowered type, and counters.
- ``visibility``: whether text of some colour and size can be read.
- ``looks``: how the text of a .docx or an .odt looks, and a builder that records it.
- ``archive``: the zip file and the XML of a .docx or an .odt.
"""

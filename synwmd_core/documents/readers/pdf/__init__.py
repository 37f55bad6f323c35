"""Reads a PDF, which has only letters at positions, so that all its structure is a guess.

- ``reading``: calls the steps below. Start here.
- ``pages``: the records of what is on a page.
- ``recording``: the letters, pictures and curves that a page paints, from pdfminer.
- ``rendering``: the page's pixels and objects, from PDFium.
- ``visibility``: which letters can be seen.
- ``words``: joins the letters into words.
- ``ink``: all else that shows, as formatting or as marks.
- ``drawings``: tick boxes, and the drawings that are listed as unread.
- ``annotations``: links, the values of a form, typed notes, and how they appear.
- ``margins``: takes running heads, page and line numbers and footnotes out of the body.
- ``order``: moves text that was typed on afterwards to where it stands.
- ``layout``: guesses the body's paragraphs, headings and tables.
- ``printed``: makes the outline. Beside a file of another format, it takes that file's structure where they agree.
- ``placing``: gives marks and unread parts their places in the text.
- ``pair``: what only two PDFs together show. ``neighbours`` finds the values that stand beside other labels.
"""

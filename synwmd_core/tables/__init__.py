"""CSV, Excel, JSON and other files as rows of cells, and rows as such files.

What a column is for is decided above this package, in ``datasets/files``.

Reading, in the order of its steps:

- ``reading``: ``open_table`` and the ``Table`` that it gives. Start here.
- ``sources``: where the bytes come from, and the limits on their size.
- ``decoding``: bytes as lines of text.
- ``delimited``: CSV and TSV: the separator and the quotes.
- ``shifts``: finds rows whose cells were shifted by a separator inside a sentence.
- ``workbooks``: Excel.
- ``sheet_choice``: which of a workbook's sheets is meant.
- ``json_rows``: JSON and JSON Lines as records.
- ``parquet``: Parquet, in and out.
- ``translations``: XLIFF, TMX and PO as rows.
- ``records``: records as rows.
- ``headers``: finds the header, if there is one.
- ``column_names``: the words that people head columns with.
- ``cells``: a row, and a cell as a number, a list or a text.

Writing:

- ``writing``: rows as CSV, TSV, Excel, JSON Lines or Parquet.
"""

"""Projects to and from files. Every format is turned into the same JSON records, or made from them.

The records and the export:

- ``json_records``: the records, as they are written.
- ``exporting``: a project in each format. ``formats`` names them.
- ``table_rows``: records as the rows of a spreadsheet, and back.
- ``fingerprints``: a hash of each exported cell, by which an import tells an edit from an old value.
- ``label_studio``: Label Studio's JSON, in and out.

An import, step by step:

- ``importing``: reads and checks the whole file, and then merges it in one transaction.
- ``reading``: the file's records, each with its line.
- ``incoming``: checks one record, and reads it into an ``Incoming``.
- ``guessed_scale``: the scale for a new project whose file has no settings.
- ``merging``: adds one record, by way of the next three modules.
- ``origins``: finds the stored pair and answer of a row whose id or annotator was edited.
- ``pair_edits``: edits to a pair's sentences and other columns.
- ``answer_merge``: a row's answer and its history. ``answer_edits`` merges the cells that were edited, and
  ``partial_answers`` fills in those that the format lacks.
- ``cell_report``: which edits were applied or refused, in words.

Pairs without answers:

- ``creation``: a new project, or more pairs, from a plain table.
- ``sending``: pairs from the Documents and Dataset pages.
"""

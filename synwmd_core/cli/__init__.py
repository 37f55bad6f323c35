"""The ``synwmd`` command. It reads flags and files, calls the other packages, and prints their results.

- ``main``: the entry point: the list of commands, and how an error becomes a message and an exit status.
- ``commands``: one module for each command, with its flags, its help and what it does.
- ``serve``: what ``synwmd`` does with no command: it starts the app.
- ``options``: the parser, and the layout of a command's help.
- ``setting_options``, ``meaning_options``, ``document_options``, ``file_options``: flags that several commands share.
- ``file_arguments``: which arguments name files, so that no command writes over what it reads.
- ``printed_tables``: a table in the terminal.
- ``streams``: standard output and error, which neither a user's text nor a closed pipe can upset.

``synwmd --help`` imports all of these, so whatever needs NumPy or a model is imported inside a function.
"""

"""Projects in which people rate pairs, link their words and mark those that differ.

A project is one SQLite file. It holds pairs, settings, and every answer that was ever saved, each as an ``Entry``.
Start with the records, and then go to the subpackage for the task:

- ``records``: pairs, answers and entries.
- ``scales_and_orders``: the rating scales and the queue orders.
- ``project_settings``: what a project asks of its annotators.
- ``fields``: the types that ids, names, times and ratings from outside must fit.
- ``answer_json``: an answer to and from JSON.
- ``retokenising``: the tokens that links count, and moving links to a corrected sentence.
- ``storage``: the project's file, and saving and undoing answers.
- ``annotating``: what one annotator is shown, and in which order.
- ``review``: agreement, disputes, the gold set, and what the meaning check learns from it.
- ``exchange``: creating a project from a file, importing and exporting.
- ``figures``: the cards, tables and charts of the Review page.

The pages are in ``pages/parts/annotation``, and the command is ``synwmd_core.cli.commands.project``.
"""

"""The parts of the Annotate and Review pages. They draw what ``synwmd_core.annotation`` works out.

Both pages:

- ``projects``: the header, in which a project is chosen. ``creating`` is the form for a new one.
- ``roles``: what the visitor may do with a project. ``identity`` finds or asks for their name.
- ``editor``: mounts the editor, whose scripts are in ``assets/web/annotation``.

The Annotate page:

- ``session``: the editor with the annotator's queue, the guidelines and the keys.

The Review page reads its figures through ``review_cache``, and has a module for each tab:

- ``overview``: Agreement. ``against_methods`` adds the comparison with the methods.
- ``matrices``: Confusion. ``checking`` runs the meaning check for it.
- ``disputes``: Disputes. It opens pairs with ``adjudicating``, as Confusion does.
- ``exchange``: Gold set, and Exchange.
- ``learning``: Learning.
- ``adding``: Add pairs.
- ``members``: Team.
- ``settings``: Settings, with the controls of ``rule_fields`` and the buttons of ``renaming_and_deleting``.

Files and other pages:

- ``uploads``: the field that takes a file. ``task_fields`` asks about one from Label Studio.
- ``storing``: stores an upload in a job.
- ``sending``: the button with which other pages send pairs to a project.
"""

"""The web server around the pages, and the work that it keeps for its visitors. Nothing here imports Streamlit.

Who may ask, and for what:

- ``access``: the gate before every page and route: the token, the login and the host's name.
- ``policy``: which settings a visitor may choose.
- ``personal_links``: the keys of annotators' personal links, kept in cookies.

The routes:

- ``api``: ``POST /api/compare`` and ``POST /api/diff``.
- ``static``: the scripts that draw the charts.
- ``bodies``: reads a request's body within a limit.

Where a visitor is:

- ``permalinks``: ``View``, a pair with its settings, to and from an address.
- ``view_changes``: what an edit, a swap or a deletion does to a view.
- ``tabs``: names each browser, and gives each tab its script.
- ``tab_memory``: packs the addresses that a tab keeps for its other pages.

A visitor's work:

- ``kept_work``: all work by its address, in memory and on the disk, and how it is deleted. Start here.
- ``document_work``: the work of the Documents page: two texts, the job that compares them, and their review.
- ``review_reuse``: a review's decisions, carried to a new version or to an annotation project.
- ``dataset_work``: the work of the Dataset page: a file, its jobs and its results.
- ``dataset_layout``: how that file is read, and which of its columns hold what.
- ``dataset_requests``: scoring and searching that file.
- ``work_records``, ``reviews``: the stored formats of whose work is on the disk, and of a review.
- ``stored_files``: makes stored files private that were left open to other users.
"""

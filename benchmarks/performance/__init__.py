"""Time and memory. ``docs/benchmarks.md`` holds the results.

What the scripts share:

- ``timing``: the stopwatch, rounds in which rivals take turns, and summaries of times.
- ``memory``: how much memory a process holds.
- ``workload``: the sentences to run on.
- ``browser``: starts the app and Chromium. The browser tests use it too.
- ``layout``: finds what overlaps or is cut off in a drawn chart, for the browser tests and ``quality.charts``.

Scripts for the commands and the Python functions:

- ``waiting``: a cold start, a second search, a batch and a long pair, each against a rival.
- ``largest_pair``: the time and memory of the largest pairs that are accepted.
- ``scaling``: ``synwmd score`` on large files.
- ``error_speed``: error analysis against scoring.
- ``check_speed``: the meaning check against its inference model alone.
- ``document_speed``, ``reading_speed`` and ``answer_passes``: long documents, and answers with long sources.

Scripts for the app:

- ``page_speed``: from a click on Compare until every open chart is drawn.
- ``annotation_speed``: from a rating key to the next pair.
- ``team_load``: one server with many visitors. ``visitors`` plays those that have no browser.
"""

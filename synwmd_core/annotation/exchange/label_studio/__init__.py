"""Label Studio's JSON, in and out. A task is one pair, and a control is one input of the labelling form.

- ``writing``: a project as tasks, and the labelling config that they fit.
- ``tasks``: recognises a file of tasks, and gives ids to those without one.
- ``json_min``: turns the flat JSON-MIN format into full tasks.
- ``controls``: which control holds the ratings, and on what scale.
- ``reading``: tasks as our records.
"""

"""What one annotator is shown, and in which order.

- ``session``: takes the browser's requests, saves answers and makes the next screen.
- ``queues``: which pair comes next or came before, and how many are left.
- ``editor_data``: the JSON that the editor in the browser draws.
- ``suggestions``: the model's links, marks and score for a pair, and the pairs on which the methods disagree.
"""

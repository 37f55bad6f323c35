"""A whole file of pairs: score it, and find the pairs worth looking at."""

from pages.parts import controls, show, state
from pages.parts.dataset import choosing, results, running, searching
from synwmd_core.methods.registry import METHODS

show.styles("dataset.css")
state.read_address()
running.restore_settings()
controls.sidebar(METHODS[state.settings().method].parameters | METHODS[running.rival_method()].parameters)

show.title("Score a whole dataset", "Find where the score is wrong, and open any pair to see why.")
file = choosing.pair_file()
if file is not None and (dataset := running.current_dataset(file)):
    judged = results.with_threshold(dataset)
    results.downloads(judged)
    results.summary(judged)
    results.all_pairs(judged)
    searching.nearest_sentences(dataset)

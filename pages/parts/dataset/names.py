"""The names of the Dataset page's boxes and widgets."""

from pages.parts import boxes, state
from synwmd_core.serving.dataset_work import PAGE, DatasetWork

FILTER_BOX, QUERY_BOX = state.BOXES_OF_WORK[PAGE]


def widget_name(work: DatasetWork, choice: str) -> str:
    """Each file has widgets of its own, so that a click which was meant for one file never reaches the next."""
    return f"dataset-{choice}-{boxes.name_from(work.address)}"


def select_name(work: DatasetWork, choice: str, options: object) -> str:
    """The browser knows an option by its title, so other titles need another widget."""
    return widget_name(work, f"{choice}-{boxes.name_from(repr(options))}")

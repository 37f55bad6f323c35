"""Error analysis of a scored file: the findings, the chart of all groups, and one group's worst pairs."""

from collections.abc import Callable

import streamlit as st

from pages.parts import choices, show, state
from pages.parts.dataset import arriving
from pages.parts.dataset.names import select_name
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.datasets.weaknesses.analysis import GroupError
from synwmd_core.datasets.weaknesses.study import ErrorStudy
from synwmd_core.figures.dataset import errors
from synwmd_core.figures.dataset.pair_list import RowPlace
from synwmd_core.pairs.scoring.misleading import Miss
from synwmd_core.serving.dataset_work import DatasetWork, choose


def columns_chosen(work: DatasetWork, dataset: ScoredDataset) -> tuple[str, ...]:
    return tuple(name for name in work.choices.by if name in dataset.other_columns)


def _picked(address: str, value: object) -> None:
    choose(address, group=str(value).split(":", 2)[-1])


def section(work: DatasetWork, dataset: ScoredDataset) -> None:
    """Nothing, unless the file has gold values."""
    address = work.address
    by = columns_chosen(work, dataset)
    with st.container(), st.spinner("Comparing the groups…"):
        study = dataset.error_study(by)
    if study is None:
        return
    show.heading(errors.TITLE, errors.GUIDE)
    titles = [system.title for system in study.systems]
    system = min(work.choices.system, len(titles) - 1)
    left, right = st.columns(2, gap="medium")
    left.selectbox(
        "Errors of",
        format_func=titles.__getitem__,
        **choices.one_of(
            select_name(work, "system", titles), range(len(titles)), system, lambda new: choose(address, system=new)
        ),
    )
    right.multiselect(
        "Also group by",
        dataset.other_columns,
        placeholder="A column of your file" if dataset.other_columns else "The file has no further column",
        disabled=not dataset.other_columns,
        **choices.with_default(
            select_name(work, "by", dataset.other_columns), list(by), lambda new: choose(address, by=tuple(new))
        ),
    )
    st.html(errors.findings_block(study, system))
    groups = {group.name: group for group in study.analyses[system].groups}
    with st.container():
        if groups:
            show.charts(errors.groups_charts(study, system), "dataset-errors", lambda value: _picked(address, value))
            _worst_pairs(work, dataset, study, system, groups)
    show.blocks(errors.notes_blocks(study, system), "dataset-error-notes")


def _worst_pairs(
    work: DatasetWork, dataset: ScoredDataset, study: ErrorStudy, system: int, groups: dict[str, GroupError]
) -> None:
    address = work.address
    group = groups.get(work.choices.group) or next(iter(groups.values()))
    names = list(groups)
    choice = choices.one_of(
        select_name(work, "group", names), names, group.name, lambda new: choose(address, group=new)
    )
    st.selectbox("The worst pairs where", **choice)
    show.plain(f"{study.analyses[system].sentence(group)} Click a score to open that pair.")
    row = arriving.opened_row()
    opened = next((at for at in group.worst if row == (errors.WORST_PAIRS, dataset.studied[at].place)), None)
    link = _linker(address, dataset, study, system, group)
    st.html(errors.worst_pairs(study, system, group, link, opened))


def _linker(
    address: str, dataset: ScoredDataset, study: ErrorStudy, system: int, group: GroupError
) -> Callable[[int], str]:
    def link(place: int) -> str:
        row = dataset.studied[place]
        back = arriving.way_back(address, RowPlace(errors.WORST_PAIRS, row.place))
        if dataset.wanted.documents:
            return arriving.documents_link(back, row.place)
        miss = Miss("high" if study.analyses[system].errors[place] > 0 else "low", group.kind)
        settings = (dataset.scorer, dataset.rival)[system].settings
        return state.compare_url(row.pair.a, row.pair.b, settings, back, miss)

    return link

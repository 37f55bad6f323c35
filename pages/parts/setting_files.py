"""Loading and saving settings, flow tables and calibrations in the sidebar."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from pages.parts import choices, show, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.pairs.methods.flow_files import flow_table_from_bytes, flow_table_to_bytes
from synwmd_core.pairs.rating.files import calibration_from_bytes
from synwmd_core.pairs.scoring.fitted_store import is_id
from synwmd_core.pairs.scoring.scorer import Scorer, calibrations, flow_tables
from synwmd_core.serving import kept_work
from synwmd_core.serving.permalinks import TABLE_SETTINGS
from synwmd_core.serving.policy import check_visitor_settings
from synwmd_core.settings import Settings, settings_from_json, settings_to_json
from synwmd_core.tables.sources import Source


def describe_table(settings: Settings) -> str:
    if settings.flow == "dataset":
        return "Built from the file on the Dataset page, when that is scored. Until then, other pages use the default."
    try:
        scorer = Scorer(settings)
    except SynWMDError:
        return "Not available with these settings."
    if scorer.context.by_frequency:
        return "None for these texts: word weights come from wordfreq."
    table, recipe = scorer.table, scorer.table.recipe
    reach = "hops" if recipe.context == "tree" else "words of a window"
    return (
        f"n = {recipe.hops} {reach}, d = {recipe.damping:g}, power {recipe.power:g}\n"
        f"Built from {table.sentences:,} sentences of {table.source or 'a dataset'}."
    )


def _with_flow_table(content: bytes, name: str) -> Settings:
    identifier = kept_work.store_given(visit.current().owner, flow_tables, flow_table_from_bytes(content, name))
    return state.settings().updated({"flow": identifier, **dict.fromkeys(TABLE_SETTINGS)})


def _with_calibration(content: bytes, name: str) -> Settings:
    identifier = kept_work.store_given(visit.current().owner, calibrations, calibration_from_bytes(content, name))
    return state.settings().updated({"calibration": identifier})


def _uploader(label: str, tip: str, read: Callable[[bytes, str], Settings]) -> None:
    key = f"upload-{label.lower().replace(' ', '-')}"

    def load(files: list[Source]) -> None:
        try:
            state.set_settings(check_visitor_settings(read(files[0].open().read(), files[0].name)))
            visit.tell(f"Loaded {files[0].name}.", "success", key)
        except SynWMDError as error:
            visit.tell(str(error), "error", key)

    choices.upload(label, key, load, help=tip)
    show.notes(key)


def load_and_save() -> None:
    with st.expander("Load or save"):
        _uploader("Settings file", "From `synwmd tune`, or saved here.", settings_from_json)
        _uploader("Flow table", "From `synwmd flow`, built on your own corpus with your own n and d.", _with_flow_table)
        _uploader(
            "Calibration",
            "From `synwmd calibrate` or Review: your own ratings, or your own meaning check.",
            _with_calibration,
        )
        _downloads(state.settings_as_fitted())


def _downloads(settings: Settings) -> None:
    """A settings file names its flow table by id. With the table's own file it works on any server."""
    content = settings_to_json(settings)
    st.download_button("Save these settings", content, "synwmd-settings.json", on_click="ignore", width="stretch")
    if settings.flow == "dataset":
        show.plain("Score the file first, so that the saved settings name its flow table.")
    with suppress(SynWMDError):
        table = flow_tables.find(settings.flow) if is_id(settings.flow) else None
        if table is not None and table.id != Scorer(Settings()).table.id:
            make = partial(flow_table_to_bytes, table)
            st.download_button("Save their flow table", make, "synwmd-flow.json.gz", on_click="ignore", width="stretch")

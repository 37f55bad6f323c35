"""Widgets for the settings. The settings record is the truth; each widget only shows and changes it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from pages.parts import boxes, choices, language, setting_files, show, state, visit
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.pair.setting_words import CHOICES, TITLES, plain_title
from synwmd_core.models.embeddings.registry import EMBEDDINGS, describe
from synwmd_core.pairs.methods.registry import METHODS
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving.policy import offered_cross_encoders, offered_embeddings, offered_methods, with_offered_method
from synwmd_core.settings import PARAMETERS, Settings


class _Slider(NamedTuple):
    low: float
    high: float
    step: float


_SLIDERS = {
    "subtree_weight": _Slider(low=0.0, high=2.0, step=0.05),
    "subtree_hops": _Slider(low=1, high=6, step=1),
    "iota": _Slider(low=0.0, high=1.0, step=0.05),
    "kappa": _Slider(low=0.0, high=3.0, step=0.01),
    "alpha": _Slider(low=0.01, high=5.0, step=0.01),
}
_SWITCHES = ("lowercase", "drop_punctuation", "drop_stop_words", "stem")
_PROMPTS = ("prompt", "prompt_b")
_LONGEST_PROMPT = 500
_GROUPS = {
    "SynWMD": ("subtree_weight", "subtree_hops", "distance_context"),
    "Hybrid": ("iota", "kappa", "alpha", "positions"),
    "Words": _SWITCHES,
    "The model's prompts": _PROMPTS,
}


def embedding_change(embedding: str) -> dict[str, Any]:
    """The settings that change with the embedding, which brings its own subtree weight, whitening and prompts."""
    return {"embedding": embedding, "subtree_weight": None, "prompt": None, "prompt_b": None, "whitening": "default"}


def _set(name: str, value: object) -> None:
    if name == "method":
        state.set_settings(with_offered_method(state.settings(), str(value)))
        return
    changes = embedding_change(str(value)) if name == "embedding" else {name: value}
    state.set_settings(state.settings().updated(changes))


def _set_prompt(name: str, text: str) -> None:
    if len(text) > _LONGEST_PROMPT:
        visit.tell(f"The prompt has over {_LONGEST_PROMPT} characters, and is not used. Shorten it.", "error")
    else:
        _set(name, text or None)


def _select(label: str, name: str, options: Sequence[str], title_of: Callable[[str], str], tip: str) -> None:
    value = getattr(state.settings(), name)
    choice = choices.one_of(f"setting-{name}", list(dict.fromkeys([*options, value])), value, partial(_set, name))
    st.selectbox(label, format_func=title_of, help=tip, **choice)


def method_select() -> None:
    summary = METHODS[state.settings().method].summary
    _select("Method", "method", offered_methods(), title_of=lambda name: METHODS[name].title, tip=summary)


def _embedding_select() -> None:
    if METHODS[state.settings().method].is_cross_encoder:
        tip = "Whoever runs the server adds one with --allow-embedding."
        _select("Cross-encoder", "embedding", offered_cross_encoders(), lambda name: describe(name).title, tip)
        return
    offered = offered_embeddings()
    missing = ", ".join(name for name in EMBEDDINGS if name not in offered)
    tip = "Where each word's vector comes from."
    if missing:
        tip += f" To add one of {missing}, run `synwmd models download NAME` on the server."
    _select("Word vectors", "embedding", offered, title_of=lambda name: describe(name).title, tip=tip)


def _control(name: str) -> None:
    settings = state.settings()
    value = getattr(settings, name)
    embedding = describe(settings.embedding)
    key, label = f"setting-{name}", TITLES[name]
    on_change = partial(_set, name)
    if name in _SLIDERS:
        low, high, step = _SLIDERS[name]
        value = embedding.subtree_weight if value is None else value
        st.slider(
            label, min(low, value), max(high, value), step=step, format="%g", **choices.plain(key, value, on_change)
        )
    elif name in _PROMPTS:
        hint = "Text that the model reads first, as E5 needs “query: ” with its space. Or the name of the model's own."
        st.text_input(label, help=hint, **boxes.box(key, value or "", partial(_set_prompt, name)))
    elif name in CHOICES:
        choice = choices.one_of(key, PARAMETERS[name].choices, value, on_change)
        st.radio(label, format_func=CHOICES[name].__getitem__, horizontal=True, **choice)
    else:
        idle = name == "lowercase" and not embedding.cased and "embedding" in METHODS[settings.method].parameters
        tip = "This model ignores case whatever you choose." if idle else None
        st.toggle(label, disabled=idle, help=tip, **choices.plain(key, value, on_change))


def _changed(settings: Settings) -> Iterator[str]:
    """The labels of the settings that are not the default, also where this method ignores them.

    Compare shows the steps of other methods too.
    """
    usual = Scorer(Settings().updated({"embedding": settings.embedding, "language": settings.language})).settings
    for name in (*_SLIDERS, *CHOICES, *_SWITCHES, *_PROMPTS, "flow", "whitening"):
        if getattr(settings, name) not in (getattr(Settings(), name), getattr(usual, name)):
            yield plain_title(name).lower()


def sidebar(parameters: Collection[str] | None = None) -> None:
    """The controls for these settings; by default, for those that act on the chosen method."""
    settings = state.settings()
    names = set(METHODS[settings.method].parameters if parameters is None else parameters)
    if parameters is None or METHODS[settings.method].reads_text_as_typed:
        is_own = METHODS[settings.method].reads_text_as_typed and describe(settings.embedding).own_model
        names = set(_PROMPTS) if is_own else names - set(_PROMPTS)
    if METHODS[settings.method].is_cross_encoder:
        names -= set(_PROMPTS)
    if settings.distance_context == "ngrams":
        names.discard("subtree_hops")
    with st.sidebar:
        language.chooser()
        # Links and ratings use the embedding under every method.
        _embedding_select()
        with st.expander("Parameters", icon=":material/tune:", key="parameters"):
            for group, members in _GROUPS.items():
                if shown := [name for name in members if name in names]:
                    st.subheader(group, anchor=False)
                    for name in shown:
                        _control(name)
            if "flow" in names:
                st.subheader("Flow table", anchor=False)
                show.plain(setting_files.describe_table(settings))
        # The page itself reports settings that cannot be used.
        with st.container(), suppress(SynWMDError):
            if changed := list(_changed(settings)):
                show.message(f"Not the default: {'; '.join(changed)}.", "warning")
            if "flow table" in changed:
                show.plain(setting_files.describe_table(settings))
        setting_files.load_and_save()
        st.button(
            "Reset to defaults",
            icon=":material/restart_alt:",
            width="stretch",
            on_click=lambda: state.set_settings(
                with_offered_method(Settings().updated({"language": settings.language}), settings.method)
            ),
        )

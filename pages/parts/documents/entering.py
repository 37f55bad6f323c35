"""Two boxes, two uploads, and the examples."""

from dataclasses import replace

import streamlit as st

from pages.parts import kept, language, meaning, show, state, terms
from pages.parts.documents.work import PAGE, TYPED_NAMES, DocumentWork, Input, start, start_with
from pages.parts.encodings import encoding_select
from pages.parts.examples import examples
from synwmd_core.errors import SynWMDError
from synwmd_core.files.tables.sources import Source
from synwmd_core.languages.registry import languages_of

_SIDES = "ab"
_MODES = {False: "Two versions", True: "A source and an answer"}
_ROLES = ("Text A, the source", "Text B, the answer")


class _Drafts:
    """What the boxes hold. It outlives the widgets, which forget it when the visitor goes to another page."""

    def __init__(self, work: DocumentWork | None) -> None:
        self.inputs = list(work.inputs) if work else [Input.typed(side, "") for side in (0, 1)]
        self.is_one_way = work is not None and work.question is not None
        self.typed_question = (work.question if work else None) or ""
        self.refused: dict[int, Source] = {}
        """Another encoding may make them readable."""

    @property
    def question(self) -> str | None:
        return self.typed_question.strip() if self.is_one_way else None

    def read(self, side: int, source: Source) -> None:
        try:
            self.inputs[side] = Input.read(replace(source, encoding=st.session_state.get("documents-encoding")))
            self.refused.pop(side, None)
        except SynWMDError as error:
            self.refused[side] = source
            kept_name = self.inputs[side].outline.name if self.inputs[side].upload else "the text in its box"
            still = f" {'AB'[side]} is still {kept_name}." if self.inputs[side].outline.text else ""
            st.session_state["documents-problem"] = f"{error}{still}"


def _drafts(work: DocumentWork | None) -> _Drafts:
    identity = work.id if work else st.session_state.get(f"{PAGE}-deleted", 0)
    if st.session_state.get("documents-drafts-of") != identity:
        st.session_state["documents-drafts-of"] = identity
        st.session_state["documents-drafts"] = _Drafts(work)
        st.session_state["documents-problem"] = ""
    drafts: _Drafts = st.session_state["documents-drafts"]
    return drafts


def take_choices_of(work: DocumentWork) -> None:
    """Its languages and terms, so that the controls show what the result was made with."""
    state.set_languages(*(own.code for own in languages_of(work.settings)))
    state.set_view(replace(state.view(), glossary=work.glossary))


def example_select(work: DocumentWork | None) -> None:
    by_title = {example.title: example for example in examples("documents")}
    texts = tuple(own.outline.text for own in _drafts(work).inputs)
    shown = next((place for place, x in enumerate(by_title.values()) if (x.a, x.b) == texts), None)
    # A box of its own for each state. In one box, the old title in a late message would count as choosing it again.
    key = f"documents-example-{shown}"

    def chosen() -> None:
        if example := by_title.get(st.session_state[key]):
            state.set_languages(*example.languages)
            start_with(example.a, example.b, question=example.answers)

    st.selectbox("Example", list(by_title), index=shown, placeholder="Your own texts", key=key, on_change=chosen)


def _put(key: str, value: object) -> None:
    """Only if it is new: a value that is sent again replaces what the visitor is typing at that moment."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value


def _box(drafts: _Drafts, side: int) -> None:
    """The upload's field is emptied once it is read, so that only the line above it names the file in use."""
    key, own = f"document-{_SIDES[side]}", drafts.inputs[side]
    uploads = f"{key}-uploads"
    upload_key = f"{key}-file-{st.session_state.get(uploads, 0)}"

    def typed() -> None:
        # A browser gives back other line ends than a file has.
        if st.session_state[key].splitlines() != own.outline.text.splitlines():
            drafts.inputs[side] = Input.typed(side, st.session_state[key])
            drafts.refused.pop(side, None)
            st.session_state["documents-problem"] = ""

    def uploaded() -> None:
        if upload := st.session_state.get(upload_key):
            st.session_state[uploads] = st.session_state.get(uploads, 0) + 1
            st.session_state["documents-problem"] = ""
            drafts.read(side, kept.uploaded(PAGE, upload))

    st.session_state[key] = own.outline.text
    st.text_area((_ROLES if drafts.is_one_way else TYPED_NAMES)[side], key=key, height=150, on_change=typed)
    with st.container(key=f"{key}-origin"):
        if own.upload:
            show.plain(f"From {own.upload.name}. Editing the box makes it plain text.")
    label = f"Or a file for {_SIDES[side].upper()}: Word, .odt, PDF, Markdown, HTML or text"
    st.file_uploader(label, key=upload_key, on_change=uploaded)


def _mode(drafts: _Drafts) -> None:
    def chosen() -> None:
        drafts.is_one_way = st.session_state["documents-mode"]

    def typed() -> None:
        drafts.typed_question = st.session_state["documents-question"]

    _put("documents-mode", drafts.is_one_way)
    left, right = st.columns(2, vertical_alignment="center")
    left.radio(
        "What the texts are",
        list(_MODES),
        format_func=_MODES.__getitem__,
        key="documents-mode",
        on_change=chosen,
        horizontal=True,
        label_visibility="collapsed",
    )
    if drafts.is_one_way:
        _put("documents-question", drafts.typed_question)
        right.text_input(
            "Question",
            key="documents-question",
            on_change=typed,
            placeholder="The question that B answers, if there was one",
            label_visibility="collapsed",
        )


def boxes(work: DocumentWork | None) -> bool:
    """Returns whether what they show is what the work was made from."""
    drafts = _drafts(work)

    def read_again() -> None:
        st.session_state["documents-problem"] = ""
        for side, own in enumerate(drafts.inputs):
            if source := drafts.refused.get(side) or own.upload:
                drafts.read(side, source)

    def compare(swapped: bool = False) -> None:
        st.session_state["documents-problem"] = ""
        drafts.refused.clear()
        if swapped:
            state.swap_languages()
            drafts.inputs = [
                x if x.upload else Input.typed(i, x.outline.text) for i, x in enumerate(drafts.inputs[::-1])
            ]
        try:
            start(drafts.inputs[0], drafts.inputs[1], work, question=drafts.question)
        except SynWMDError as error:
            st.session_state["documents-problem"] = str(error)

    def go_back() -> None:
        del st.session_state["documents-drafts-of"]
        if work:
            take_choices_of(work)

    _mode(drafts)
    for side, column in enumerate(st.columns(2)):
        with column:
            _box(drafts, side)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Compare", type="primary", on_click=compare)
        st.button("Swap", icon=":material/swap_horiz:", on_click=compare, args=(True,))
        language.chooser()
        terms.glossary_box()
        encoding_select("documents-encoding", read_again, show_label=False)
    language.offer(*(own.outline.text for own in drafts.inputs))
    language.require_models(state.settings())
    if not meaning.is_ready():
        show.message(meaning.NO_MODEL)
        meaning.download_status()
    changed = _what_changed(drafts, work) if work else ""
    with st.container():
        if problem := st.session_state.get("documents-problem"):
            show.message(problem.replace("with --encoding", "above"), "error")
        if changed:
            show.message(f"{changed} changed. Press Compare for the new result.", "warning")
            st.button("Back to the last result", icon=":material/undo:", on_click=go_back)
    return not changed


def _what_changed(drafts: _Drafts, work: DocumentWork) -> str:
    if not all(map(Input.is_same, drafts.inputs, work.inputs)):
        return "The texts have"
    if drafts.question != work.question:
        return "The question has" if drafts.is_one_way and work.question is not None else "The kind of check has"
    if languages_of(work.settings) != languages_of(state.settings()):
        return "The language has"
    return "Your terms have" if work.glossary != state.view().glossary else ""

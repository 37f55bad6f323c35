"""Two boxes, two uploads, and the examples."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import boxes, choices, language, meaning, show, state, terms, visit
from pages.parts.documents import requests
from pages.parts.encodings import encoding_select
from pages.parts.examples import examples
from synwmd_core.errors import SynWMDError
from synwmd_core.serving.document_work import PAGE, TYPED_NAMES, DocumentWork, Input, Texts
from synwmd_core.tables.decoding import COMMON_ENCODINGS
from synwmd_core.tables.sources import Source
from synwmd_core.text.languages.registry import languages_of

_BOX_A, _BOX_B, _QUESTION_BOX = state.BOXES_OF_WORK[PAGE]
_MODES = {"versions": "Two versions", "answer": "A source and an answer"}
_ROLES = ("Text A, the source", "Text B, the answer")

_refused = visit.Scratch[Source]("refused-document")
"""By its side, a file that could not be read. Another encoding may make it readable."""


def _texts_of(work: DocumentWork | None) -> Texts:
    return work.texts if work else Texts.typed("", "")


def _mode(texts: Texts) -> str:
    chosen = visit.place().get("mode", "")
    if chosen in _MODES:
        return chosen
    return "versions" if texts.question is None else "answer"


def _encoding() -> str | None:
    chosen = visit.place().get("encoding")
    return chosen if chosen in COMMON_ENCODINGS else None


def take_choices_of(work: DocumentWork) -> None:
    """Sets the controls to what the work's result was made with."""
    if work.newest:
        request = work.newest[0]
        state.set_languages(*(own.code for own in languages_of(request.settings)))
        state.set_settings(replace(state.settings(), calibration=request.settings.calibration))
        state.change(glossary=request.glossary)


def example_select(work: DocumentWork | None) -> None:
    by_title = {example.title: example for example in examples("documents")}
    texts = tuple(own.outline.text for own in _texts_of(work).inputs)
    shown = next((title for title, example in by_title.items() if (example.a, example.b) == texts), None)

    def chosen(title: str | None) -> None:
        if example := by_title.get(title or ""):
            state.set_languages(*example.languages)
            requests.open_texts(example.a, example.b, question=example.answers)

    choice = choices.one_of("documents-example", list(by_title), shown, chosen)
    st.selectbox("Example", placeholder="Your own texts", **choice)


def _read(side: int, source: Source, is_new: bool = False) -> None:
    """Put a file in place of one of the page's texts."""
    texts = _texts_of(requests.current())
    inputs = list(texts.inputs)
    mode = _mode(texts)
    try:
        inputs[side] = Input.read(replace(source, encoding=_encoding()))
        question = (texts.question or "") if mode == "answer" else None
        requests.hold(Texts(inputs[0], inputs[1], question))
    except SynWMDError as error:
        _refused.put(source, side)
        problem = str(error).replace("with --encoding", "above")
        own = texts.inputs[side]
        if own.outline.text:
            problem += f" {'AB'[side]} is still {own.upload.name if own.upload else 'the text in its box'}."
        visit.tell(problem, "error", PAGE)
    else:
        _refused.pop(side)
        if is_new or inputs[side].outline.text != texts.inputs[side].outline.text:
            boxes.replace((_BOX_A, _BOX_B)[side])


def _uploaded(side: int, files: list[Source]) -> None:
    _read(side, files[0], is_new=True)


def _choose_encoding(encoding: str | None) -> None:
    visit.move(encoding=encoding)
    for side, own in enumerate(_texts_of(requests.current()).inputs):
        if source := _refused.get(side) or own.upload:
            _read(side, source)


def _submit(form: boxes.Form, is_swapped: bool) -> None:
    work = requests.current()
    texts = _texts_of(work)
    inputs = []
    for side, (name, own) in enumerate(zip((_BOX_A, _BOX_B), texts.inputs, strict=True)):
        # A browser gives back other line ends than a file has.
        in_box = re.sub(r"\r\n?", "\n", own.outline.text)
        typed = form.sent(name, in_box)
        inputs.append(own if typed == in_box else Input.typed(side, typed))
        _refused.pop(side)
    if is_swapped:
        inputs = [own if own.upload else Input.typed(side, own.outline.text) for side, own in enumerate(inputs[::-1])]
        state.swap_languages()
    question = form.sent(_QUESTION_BOX, texts.question or "") if _mode(texts) == "answer" else None
    edited = Texts(inputs[0], inputs[1], question)
    is_held = requests.compare(edited, parent=work.parent_for(edited) if work else "")
    if is_swapped and is_held:
        boxes.replace(_BOX_A, _BOX_B)
    elif is_swapped:
        # The texts stay as they were, so their languages go back.
        state.swap_languages()


def _choices(mode: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.radio(
            "What the texts are",
            format_func=_MODES.__getitem__,
            horizontal=True,
            label_visibility="collapsed",
            width="stretch",
            **choices.one_of("documents-mode", list(_MODES), mode, lambda chosen: visit.move(mode=chosen)),
        )
        language.chooser()
        terms.glossary_box()
        encoding_select("documents-encoding", _encoding(), _choose_encoding, show_label=False)


def result_key(work: DocumentWork | None) -> str:
    """The key of the container that holds this work's result."""
    return f"result-of-{work.id if work else 'none'}"


def _form(texts: Texts, mode: str, result: str) -> None:
    served = {_BOX_A: texts.a.outline.text, _BOX_B: texts.b.outline.text, _QUESTION_BOX: texts.question or ""}
    labels = _ROLES if mode == "answer" else TYPED_NAMES
    with boxes.form(PAGE, served, result=result) as form:
        for column, name, label, own in zip(st.columns(2), (_BOX_A, _BOX_B), labels, texts.inputs, strict=True):
            with column:
                st.text_area(label, height=150, **form.box(name))
                if own.upload:
                    show.plain(f"From {own.upload.name}. Editing the box makes it plain text.")
        with st.container():
            if mode == "answer":
                hint = "The question that B answers, if there was one"
                st.text_input("Question", placeholder=hint, label_visibility="collapsed", **form.box(_QUESTION_BOX))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Compare", type="primary", on_click=partial(_submit, form, is_swapped=False))
            st.form_submit_button(
                "Swap", icon=":material/swap_horiz:", on_click=partial(_submit, form, is_swapped=True)
            )
            form.unsent_notice("The texts have changed. Press Compare for the new result.")


def inputs(work: DocumentWork | None) -> None:
    texts = _texts_of(work)
    _choices(_mode(texts))
    for side, column in enumerate(st.columns(2)):
        with column:
            label = f"A file for {'AB'[side]}: Word, .odt, PDF, Markdown, HTML or text. Or type below"
            choices.upload(label, f"document-{'ab'[side]}-file", partial(_uploaded, side))
    _form(texts, _mode(texts), result_key(work))
    show.notes(PAGE)
    language.offer(texts.a.outline.text, texts.b.outline.text)
    language.require_models(state.settings())
    with st.container():
        if not meaning.is_ready():
            show.message(meaning.NO_MODEL)
            meaning.download_status()


def _what_changed(work: DocumentWork) -> str:
    """What differs between the newest result and the page's controls, as the start of a sentence; or empty."""
    if work.newest is None:
        return "The texts have"
    request = work.newest[0]
    if (_mode(work.texts) == "answer") != (work.texts.question is not None):
        return "The kind of check has"
    if languages_of(request.settings) != languages_of(state.settings()):
        return "The language has"
    if request.settings.calibration != state.settings().calibration:
        return "The calibration has"
    return "Your terms have" if request.glossary != state.view().glossary else ""


def _go_back(address: str) -> None:
    visit.open_work(PAGE, address)
    boxes.replace(*state.BOXES_OF_WORK[PAGE])


def is_answered(work: DocumentWork) -> bool:
    """Whether its result is of the inputs on the page. If not, the page says what has changed."""
    changed = _what_changed(work)
    last = work.record.address if work.newest else work.earlier
    with st.container(key="result-notice"):
        if changed and last:
            show.message(f"{changed} changed. Press Compare for the new result.", "warning")
            st.button("Back to the last result", icon=":material/undo:", on_click=_go_back, args=(last,))
    return not changed

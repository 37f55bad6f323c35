"""Two boxes, two uploads, and the examples."""

import streamlit as st

from pages.parts import kept, language, show, state, terms
from pages.parts.documents.work import PAGE, TYPED_NAMES, DocumentWork, new_work, start_with
from pages.parts.encodings import encoding_select
from pages.parts.examples import examples
from synwmd_core.errors import SynWMDError
from synwmd_core.files.documents import DocumentFile, read_document

_SIDES = "ab"


def _drafts(work: DocumentWork | None) -> list[DocumentFile]:
    """What the boxes hold. It outlives the widgets, which forget it when the visitor goes to another page."""
    identity = work.id if work else st.session_state.get(f"{PAGE}-deleted", 0)
    if st.session_state.get("documents-drafts-of") != identity:
        st.session_state["documents-drafts-of"] = identity
        st.session_state["documents-drafts"] = (
            list(work.files) if work else [DocumentFile(name, "") for name in TYPED_NAMES]
        )
    drafts: list[DocumentFile] = st.session_state["documents-drafts"]
    return drafts


def example_select(work: DocumentWork | None) -> None:
    by_title = {example.title: example for example in examples("documents")}
    texts = tuple(file.text for file in work.files) if work else ()

    def chosen() -> None:
        if example := by_title.get(st.session_state["documents-example"]):
            state.set_languages(*example.languages)
            start_with(example.a, example.b)

    st.session_state["documents-example"] = next((x.title for x in by_title.values() if (x.a, x.b) == texts), None)
    st.selectbox(
        "Example", list(by_title), index=None, placeholder="Your own texts", key="documents-example", on_change=chosen
    )


def boxes(work: DocumentWork | None) -> None:
    drafts = _drafts(work)
    edition = f"{st.session_state.get(f'{PAGE}-deleted', 0)}"

    def typed(side: int) -> None:
        drafts[side] = DocumentFile(TYPED_NAMES[side], st.session_state[f"document-{_SIDES[side]}"])

    def read_uploads(*sides: int) -> None:
        st.session_state["documents-problem"] = ""
        for side in sides:
            if upload := st.session_state.get(f"document-file-{side}-{edition}"):
                try:
                    drafts[side] = read_document(
                        kept.uploaded(PAGE, upload), st.session_state.get("documents-encoding")
                    )
                except SynWMDError as error:
                    st.session_state["documents-problem"] = str(error)

    def compare(swapped: bool) -> None:
        st.session_state["documents-problem"] = ""
        if swapped:
            state.swap_languages()
            drafts[:] = [
                file._replace(name=TYPED_NAMES[side]) if file.name in TYPED_NAMES else file
                for side, file in enumerate(drafts[::-1])
            ]
        try:
            kept.start(PAGE, new_work(drafts[0], drafts[1], work))
        except SynWMDError as error:
            st.session_state["documents-problem"] = str(error)

    for side, column in enumerate(st.columns(2)):
        key = f"document-{_SIDES[side]}"
        st.session_state[key] = drafts[side].text
        column.text_area(TYPED_NAMES[side], key=key, height=150, on_change=typed, args=(side,))
        column.file_uploader(
            f"Or a file for {_SIDES[side].upper()}: Word, PDF, Markdown or text",
            key=f"document-file-{side}-{edition}",
            on_change=read_uploads,
            args=(side,),
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Compare", type="primary", on_click=compare, args=(False,))
        st.button("Swap", icon=":material/swap_horiz:", on_click=compare, args=(True,))
        language.chooser()
        terms.glossary_box()
        encoding_select("documents-encoding", lambda: read_uploads(0, 1), show_label=False)
    language.offer(drafts[0].text, drafts[1].text)
    language.require_models(state.settings())
    with st.container():
        if problem := st.session_state.get("documents-problem"):
            show.message(problem.replace("with --encoding", "below"), "error")
        elif work and [file.text for file in drafts] != [file.text for file in work.files]:
            show.message("The texts have changed. Press Compare to update the result below.", "warning")
        elif work and work.settings.language != state.settings().language:
            show.message("The language has changed. Press Compare to update the result below.", "warning")

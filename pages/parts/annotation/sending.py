"""The button with which other pages send their pairs to a project."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

import streamlit as st

from pages.parts import boxes, choices, show, visit
from pages.parts.annotation import identity, roles
from synwmd_core.annotation.exchange.merging import Summary
from synwmd_core.annotation.exchange.sending import SentPair, send, send_to_new
from synwmd_core.annotation.storage.folder import listed_projects, path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.support.wording import counted

_NAME_BOX = "sender"


@dataclass
class _Sending:
    project: str | None = None
    outcome: Summary | SynWMDError | None = None

    def choose(self, name: str | None) -> None:
        self.project = name
        self.outcome = None


_sendings = visit.Scratch[_Sending]("sending")


def send_button(
    pairs: Callable[[], Sequence[SentPair]], count: int, key: str, language: str = "en", has_decisions: bool = False
) -> None:
    sending = _sendings.setdefault(_Sending(), key)
    box = st.popover(
        "Send to a project", icon=":material/send:", disabled=not count, key=f"send-{key}", on_change="rerun"
    )
    if not box.open:
        sending.outcome = None
        return
    known = visit.place("annotate").get("annotator", "")

    def submit() -> None:
        try:
            sending.outcome = _send((sending.project or "").strip(), pairs(), language, form.sent(_NAME_BOX, known))
        except SynWMDError as error:
            sending.outcome = error

    with box:
        show.plain(f"{counted(count, 'pair')}, for your team to label. Nothing is added twice.")
        _project_select(sending, key)
        with boxes.form(f"send-{key}-form", {_NAME_BOX: known}) as form:
            if has_decisions and roles.logged_in_name() is None:
                st.text_input("Your name, for your decisions", **form.box(_NAME_BOX))
            st.form_submit_button("Send", type="primary", on_click=submit)
        _show_outcome(sending)


def _project_select(sending: _Sending, key: str) -> None:
    teams = roles.reachable()
    visitor = roles.credentials()
    names = [name for name, team in teams.items() if team.role(visitor) == "lead" and not team.archived]
    if sending.project and sending.project not in names:
        names.append(sending.project)
    st.selectbox(
        "Project",
        placeholder="Choose one, or type a new name",
        accept_new_options=True,
        **choices.one_of(f"send-{key}-project", names, sending.project, sending.choose),
    )


def _show_outcome(sending: _Sending) -> None:
    if isinstance(sending.outcome, SynWMDError):
        show.message(str(sending.outcome), "error")
    elif sending.outcome and sending.project:
        show.message(" ".join([str(sending.outcome), *sending.outcome.notes]), "success")
        query = urlencode({"project": sending.project.strip()})
        st.link_button("Open the project", f"{show.base_path()}/review?{query}")


def _send(name: str, pairs: Sequence[SentPair], language: str, typed: str) -> Summary:
    if not name:
        raise InputError("No project is chosen. Choose one, or type a new name.")
    path = path_for_name(name)
    has_decisions = any(pair.is_same is not None for pair in pairs)
    if name not in listed_projects():
        reviewer = identity.name_for(None, typed) if has_decisions else ""
        return send_to_new(path, pairs, language, reviewer)
    roles.require(path, lead=True)
    project = Project(path)
    return send(project, pairs, identity.name_for(project, typed) if has_decisions else "")

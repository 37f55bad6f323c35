"""Small projects whose tokens are simply their words, so that most tests need no model."""

import csv
import io
import json
import re

from synwmd_core.annotation.exchange.exporting import export
from synwmd_core.annotation.exchange.importing import import_file
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, ProjectPair, Tokenised
from synwmd_core.annotation.storage.project import Project, new_project
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links


def words(text):
    return Tokenised(text, tuple(match.span() for match in re.finditer(r"\S+", text)))


def make_project(path, pairs=4, **rules):
    """``pairs`` is a count, or the sentences. Their ids are p1, p2, …"""
    if isinstance(pairs, int):
        pairs = [(f"The bus {n} is late", f"Bus {n} runs late") for n in range(1, pairs + 1)]
    with new_project(path, ProjectSettings(**{"suggestions": False, **rules})) as project, project.writing() as tables:
        tables.add_pairs(ProjectPair(f"p{n}", words(a), words(b)) for n, (a, b) in enumerate(pairs, start=1))
    return Project(path)


def current(project, pair, name):
    with project.reading() as tables:
        return tables.current(pair).get(name)


def history(project, pair, name=None):
    with project.reading() as tables:
        return tables.history(pair, name)


def rate(project, pair, name, rating, links="", note="", flagged=False, skipped=False, **context):
    standing = current(project, pair, name)
    answer = Answer(rating, read_links(links), note, flagged, skipped)
    return project.save(pair, name, answer, standing.serial if standing else 0, **context)


def exported(project, form="jsonl", **options):
    return b"".join(export(project, form, **options))


def records(project, **options):
    return [json.loads(line) for line in exported(project, **options).splitlines()]


def as_lines(*items):
    return "".join(f"{item if isinstance(item, str) else json.dumps(item)}\n" for item in items).encode()


def take_in(project, content, name="answers.jsonl"):
    return import_file(project, Source.uploaded(name, content))


def address(pair, language):
    return f"/{pair.id}"


def look(session):
    return session.screen(address)


def request_for(screen, action, **changes):
    request = {"id": "r", "action": action, "owner": screen["owner"], "undo": screen.get("undo")}
    if "pair" in screen:
        request |= {"pair": screen["pair"]["id"], "revision": screen["revision"], "suggested": screen["suggested"]}
    if action in ("rate", "skip", "save") or changes:
        request["answer"] = screen["answer"] | changes
    return request


def press(session, action, **changes):
    session.handle(request_for(look(session), action, **changes))
    return look(session)


def rate_all(session):
    order = []
    while "pair" in look(session):
        order.append(session.pair_id)
        press(session, "rate", rating=1)
    return order


def agreement_of(cli, project):
    return json.loads(cli("project", "agreement", project.path, "--json")[1])


def gold_of(project):
    return list(csv.DictReader(io.StringIO(exported(project, "csv", gold=True).decode())))

import pytest

from synwmd_core.annotation.records import GOLD
from synwmd_core.text.links import read_links
from tests.annotation.helpers import make_project, rate


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "small.sqlite")


@pytest.fixture
def busy_project(tmp_path):
    """One of everything that a project can hold."""
    project = make_project(
        tmp_path / "busy.sqlite",
        [
            ("🎉 We won", "We won"),
            ("=1+1 is two", "@home we count"),
            ("NA", "None"),
            ("3 < 5 & <b>bold</b> href </script>", "It costs $5 and $6, *really* :red[now]"),
            ("It rained. We stayed in.\nNobody minded.", ' "We" stayed\u2028home;\r\nbecause of the rain. '),
            ("Der Hund schläft im Garten.", "猫が庭で寝ている。"),
        ],
        guidelines="Judge meaning,\nnot wording.",
        scale="0-4",
        order="shuffled",
    )
    rate(project, "p1", "Ann", 2, "1-0 2-1", shown=["suggestions"], suggested=read_links("1-0 2-1"))
    project.note_shown("p1", "Ann", ["explanation"])
    rate(project, "p1", "Ann", 4, "1-0 2-1 0p1", note="=cmd|x", suggested=read_links("1-0 2-1"))
    rate(project, "p1", "Zoë", 1, "2-1", note='He said "no",\ntwice', flagged=True)
    rate(project, "p1", GOLD, 3, "1-0 2-1", note="Emoji adds little", adjudicator="Cy")
    rate(project, "p2", "Ann", 0, note="007")
    rate(project, "p2", "Zoë", 1)
    rate(project, "p3", "-Max", None, skipped=True)
    project.undo("Zoë", rate(project, "p4", "Zoë", 3, "0-2").serial)
    project.undo("Ann", rate(project, "p2", "Ann", 4).serial)
    return project

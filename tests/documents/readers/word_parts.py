"""Edits to the parts of a Word file, and what a comparison says of them."""

import io
import zipfile

from tests.documents.readers.files import zipped
from tests.documents.readers.marks import unjudged


def with_parts(content, added=(), **replaced):
    """Each keyword names a part in word/, and gives some markup of it with its replacement."""
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    for name, (old, new) in replaced.items():
        member = {"rels": "word/_rels/document.xml.rels", "theme": "word/theme/theme1.xml"}.get(
            name, f"word/{name}.xml"
        )
        assert old.encode() in members[member]
        members[member] = members[member].replace(old.encode(), new.encode())
    return zipped(members | dict(added))


def related(kind, target):
    """The ``rels`` of ``with_parts`` that points to one more part."""
    space = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return "</Relationships>", f'<Relationship Id="new" Type="{space}/{kind}" Target="{target}"/></Relationships>'


def findings(a, b):
    """The kinds of thing that were not compared and may differ, and the names of the formatting that differs."""
    comparison = unjudged(a, b)
    notices = {part.what for part in comparison.not_compared if part.differs is not False}
    return notices, {name for change in comparison.formatting for name in change[1].split(", ")}

import re

from synwmd_core.support.paths import app_root


def test_spacy_is_only_imported_whole():
    """A thread that imports one of its modules, while another is importing spaCy, breaks the import for both."""
    files = [file for folder in ("synwmd_core", "pages") for file in (app_root() / folder).rglob("*.py")]
    assert len(files) > 100
    assert [file for file in files if re.search(r"(from|import) spacy\.", file.read_text(encoding="utf-8"))] == []

"""The shape of the code. import-linter holds the layers."""

import ast
from collections import Counter

from synwmd_core.support.paths import app_root

SOURCES = [path for top in ("synwmd_core", "pages", "benchmarks") for path in (app_root() / top).rglob("*.py")]


def test_no_folder_has_more_than_16_modules():
    counts = Counter(path.parent for path in SOURCES if path.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > 16} == {}


def test_no_two_classes_share_a_name():
    nodes = (node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes())))
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(counts) > 100
    assert [name for name, count in counts.items() if count > 1] == []

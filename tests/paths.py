"""Where the tests' own files are."""

from pathlib import Path

TESTS = Path(__file__).resolve().parent
CASES = TESTS / "cases"
STORED = TESTS / "stored"
"""Samples of what earlier releases stored. They stand for users' files, so they are never written again."""

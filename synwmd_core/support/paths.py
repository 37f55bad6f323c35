"""Where the app's files, downloaded models and users' data live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


def app_root() -> Path:
    """The folder with app.py: inside the package in a wheel, beside it in a checkout."""
    bundled = _PACKAGE / "_app"
    return bundled if (bundled / "app.py").is_file() else _PACKAGE.parent


def asset(name: str) -> Path:
    return app_root() / "assets" / name


def cache_dir() -> Path:
    """Models and converted vectors: safe to delete."""
    return Path(os.environ.get("SYNWMD_CACHE") or platformdirs.user_cache_dir("synwmd", appauthor=False))


def data_dir() -> Path:
    """What users made: annotation projects and loaded tables."""
    return Path(os.environ.get("SYNWMD_DATA") or platformdirs.user_data_dir("synwmd", appauthor=False))

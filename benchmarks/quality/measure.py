"""Measures quality on pairs that nothing was fitted on, and writes it to assets/quality.json and into the manual."""

import argparse

from benchmarks.quality import rated_data
from benchmarks.quality.answers import answers_table
from benchmarks.quality.documents import documents_table, terms_table
from benchmarks.quality.languages import language_tables, translated_documents_table, translated_meaning_table
from benchmarks.quality.meaning import meaning_tables
from benchmarks.quality.similarity import similarity_tables, six_sets_table
from benchmarks.quality.writing import quality_to_json, with_tables
from synwmd_core.datasets.evaluation.quality_tables import QUALITY_FILE, read_quality
from synwmd_core.support.paths import app_root

PARTS = {
    "meaning": meaning_tables,
    "documents": documents_table,
    "terms-of-service": terms_table,
    "similarity": similarity_tables,
    "six-sets": six_sets_table,
    "languages": language_tables,
    "translated-meaning": translated_meaning_table,
    "translated-documents": translated_documents_table,
    "answers": answers_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rated_data.add_data_option(parser)
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS), help="with none, only fill the manual")
    arguments = parser.parse_args()
    for part in arguments.only:
        measured = PARTS[part](arguments.data)
        tables = (read_quality() if QUALITY_FILE.is_file() else {}) | measured
        QUALITY_FILE.write_text(quality_to_json(tables), encoding="utf-8")
    for page in (app_root() / "README.md", *(app_root() / "docs").glob("*.md")):
        page.write_text(with_tables(page.read_text(encoding="utf-8"), read_quality()), encoding="utf-8")


if __name__ == "__main__":
    main()

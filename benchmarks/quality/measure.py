"""Measures quality on held-out pairs, and writes it to assets/quality.json, the README and the manual.

python -m benchmarks.quality.measure [--data FOLDER] [--only PART ...]
"""

import argparse

from benchmarks.quality import (
    answers,
    catalogues,
    cross_encoder,
    documents,
    error_analysis,
    languages,
    meaning,
    rated_data,
    redlines,
    similarity,
)
from benchmarks.quality.random_edits import trials, word
from benchmarks.quality.writing import fill_page, save_figures
from synwmd_core.support.paths import app_root

PARTS = {
    "meaning": meaning.meaning_tables,
    "documents": documents.documents_table,
    "terms-of-service": documents.terms_table,
    "paragraphs": documents.paragraphs_table,
    "random-edits": trials.random_edits_table,
    "saved-again": word.saved_again_table,
    "redlines": redlines.redlines_table,
    "similarity": similarity.similarity_tables,
    "undoing": cross_encoder.undoing_table,
    "errors": error_analysis.error_tables,
    "languages": languages.language_tables,
    "translated-meaning": languages.translated_meaning_tables,
    "catalogues": catalogues.catalogues_table,
    "translated-documents": documents.translated_documents_table,
    "answers": answers.answers_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    rated_data.add_data_option(parser)
    parser.add_argument(
        "--only", nargs="*", choices=PARTS, default=list(PARTS), help="with no part, only write the recorded tables"
    )
    arguments = parser.parse_args()
    for part in arguments.only:
        save_figures(PARTS[part](arguments.data))
    for page in (app_root() / "README.md", *(app_root() / "docs").glob("*.md")):
        fill_page(page)


if __name__ == "__main__":
    main()

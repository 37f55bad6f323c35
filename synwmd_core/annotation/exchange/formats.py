"""The names of the export formats. Light enough for ``synwmd --help``."""

from typing import NamedTuple


class Format(NamedTuple):
    title: str
    suffix: str
    media_type: str


FORMATS = {
    "jsonl": Format("JSON Lines", ".jsonl", "application/jsonl"),
    "csv": Format("CSV", ".csv", "text/csv"),
    "xlsx": Format("Excel", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "label-studio": Format("Label Studio", ".json", "application/json"),
    "label-studio-config": Format("Label Studio's config", ".xml", "application/xml"),
    "pharaoh": Format("Pharaoh", ".pharaoh", "text/plain"),
}

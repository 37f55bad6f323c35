"""POST /api/compare and /api/diff: what the commands of those names print with --json, for other tools."""

import asyncio
import json
import logging
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from synwmd_core.documents.limits import MAX_DOCUMENT_CHARACTERS, check_documents
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.pairs.meaning.options import MeaningOptions, meaning_options
from synwmd_core.pairs.scoring.readiness import require_models
from synwmd_core.serving.bodies import read_body
from synwmd_core.serving.policy import check_visitor_settings
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.cancelling import Cancelled, cancelled_when, stop_if_cancelled
from synwmd_core.text.limits import check_pair

# Two sentences at the limit fit, even with every character written as two \u escapes.
MAX_BODY_BYTES = 256 << 10
MAX_DOCUMENTS_BYTES = 12 * MAX_DOCUMENT_CHARACTERS
_SHAPE = 'Send a JSON object such as {"a": "first sentence", "b": "second sentence"}.'
_CLIENT_LEFT = 499
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


def _reply(content: dict[str, Any], status: int = 200, **headers: str) -> Response:
    all_headers = {"Cache-Control": "no-store", **headers}
    return Response(json.dumps(content), status, headers=all_headers, media_type="application/json")


def read_request(body: bytes, of_documents: bool = False) -> tuple[str, str, Settings, MeaningOptions | None]:
    """The two texts, the settings, and the options of the meaning check if it is asked for.

    Settings may stand beside the texts, or under "settings" as a reply gives them.
    """
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError(f"The body is not valid JSON. {_SHAPE}") from None
    if not isinstance(fields, dict):
        raise InputError(f"The body is not an object. {_SHAPE}")
    # The second pair of names is that of our files and annotation records.
    names = ("sentence1", "sentence2") if "sentence1" in fields else ("a", "b")
    if missing := [name for name in names if name not in fields]:
        raise InputError(f'The body has no "{missing[0]}". {_SHAPE}')
    a, b = fields.pop(names[0]), fields.pop(names[1])
    if of_documents:
        check_documents(a, b)
    else:
        check_pair(a, b)
    nested = fields.pop("settings", {})
    if not isinstance(nested, dict):
        raise InputError('"settings" is not an object. Write it like {"method": "hybrid"}.')
    meaning = meaning_options(
        fields.pop("meaning", of_documents), fields.pop("glossary", None), distinct=fields.pop("distinct", None)
    )
    settings = check_visitor_settings(Settings().updated(nested | fields))
    return a, b, require_models(settings, with_meaning=meaning is not None), meaning


def _answer(body: bytes, of_documents: bool) -> Response:
    from synwmd_core.datasets.batch.jobs import TakingTurns
    from synwmd_core.documents.compare import compare_texts
    from synwmd_core.pairs.scoring.scorer import Scorer

    try:
        stop_if_cancelled()
        a, b, settings, meaning = read_request(body, of_documents)
        if of_documents:
            return _reply(compare_texts(Scorer(settings), a, b, meaning, mapper=TakingTurns().map).to_dict())
        return _reply(Scorer(settings).compare(a, b, meaning=meaning).to_dict())
    except Cancelled:
        return Response(status_code=_CLIENT_LEFT)
    except InputError as error:
        return _reply({"error": str(error)}, 400)
    except Exception as error:
        logging.getLogger(__name__).exception("Comparing a pair failed")
        status = 503 if isinstance(error, SynWMDError) else 500
        return _reply({"error": "The server could not score this pair. Its log gives the cause."}, status)


async def _hang_up(request: Request) -> None:
    """Returns when the client has gone. The body must have been read."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _respond(request: Request, of_documents: bool) -> Response:
    if request.method != "POST":
        return _reply({"error": f"Use POST. {_SHAPE}"}, 405, Allow="POST")
    limit = MAX_DOCUMENTS_BYTES if of_documents else MAX_BODY_BYTES
    body = await read_body(request, limit)
    if body is None:
        return _reply({"error": f"The body is over {limit >> 10:,} KB. Send one pair of texts."}, 413)
    hang_up = asyncio.create_task(_hang_up(request))
    try:
        with progress.listening(lambda label, fraction: None), cancelled_when(hang_up.done):
            return await run_in_threadpool(_answer, body, of_documents)
    finally:
        hang_up.cancel()


def api_routes(base: str) -> list[Route]:
    # Every method, or the app's own catch-all would answer a GET with a page.
    return [
        Route(f"{base}/api/compare", partial(_respond, of_documents=False), methods=_METHODS),
        Route(f"{base}/api/diff", partial(_respond, of_documents=True), methods=_METHODS),
    ]

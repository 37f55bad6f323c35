"""Visitors that speak Streamlit's protocol and draw nothing, so that only the server's work is timed."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.performance.browser import Server
from benchmarks.performance.page_speed import fresh_pairs
from benchmarks.performance.timing import Stopwatch, summary

_VISITORS = 20
_PAIRS_EACH = 5
_PERIOD = 20.0
"""Seconds from one pair of a visitor to their next."""
_PAIRS_ALONE = 25
_WARM_UP = 3
_LAST_CHART = b"typical"


def _submit(socket: ClientConnection, a: str, b: str) -> float:
    """Seconds until the page's last chart first arrives.

    The visitor then stays for the meaning check, after which the page is sent a second time.
    """
    message = BackMsg()
    message.rerun_script.query_string = urlencode({"a": a, "b": b})
    # Only then does an open page read its address again.
    message.rerun_script.is_history_navigation = True
    arrivals = []
    with Stopwatch() as watch:
        socket.send(message.SerializeToString())
        while True:
            content = socket.recv(timeout=120, decode=False)
            reply = ForwardMsg.FromString(content)
            if reply.delta.new_element.HasField("bidi_component") and _LAST_CHART in content:
                arrivals.append(watch.seconds)
            if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
    assert arrivals, f"No charts came for: {a}"
    return arrivals[0]


def _visit(server: Server, pairs: Sequence[tuple[str, str]], delay: float = 0, period: float = 0) -> list[float]:
    """Submits the first pair after ``delay`` seconds, and another every ``period`` seconds. Returns the waits."""
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    waits = []
    with Stopwatch() as watch, connect(address, max_size=None, proxy=None) as socket:
        for number, (a, b) in enumerate(pairs):
            due = delay + number * period
            time.sleep(max(0, due - watch.seconds))
            waits.append(_submit(socket, a, b))
    return waits


def steady_visitors(server: Server, _: list[str]) -> dict[str, Any]:
    """The waits of one visitor alone, and of many who each submit a new pair every 20 seconds."""
    pairs = fresh_pairs()
    chance = random.Random(0)
    alone = summary(_visit(server, list(islice(pairs, _WARM_UP + _PAIRS_ALONE)))[_WARM_UP:])
    with ThreadPoolExecutor(_VISITORS) as pool:
        visits = []
        for _visitor in range(_VISITORS):
            own_pairs = list(islice(pairs, _PAIRS_EACH))
            visits.append(pool.submit(_visit, server, own_pairs, delay=chance.uniform(0, _PERIOD), period=_PERIOD))
        waits = [wait for visit in visits for wait in visit.result()]
    together = summary(waits)
    ratio = round(together["p95_s"] / alone["p95_s"], 2)
    return {"ratio": ratio, "alone": alone, "together": together, "answers": len(waits)}

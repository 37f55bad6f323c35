"""Visitors that speak Streamlit's protocol and draw nothing, so that only the server's work is timed."""

import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.performance.browser import Server
from benchmarks.performance.page_speed import fresh_pairs

_VISITORS, _ROUNDS, _PERIOD = 20, 5, 20.0
_ALONE = 25
_LAST_CHART = b"typical"


def _submit(socket: ClientConnection, pair: tuple[str, str]) -> float:
    """Seconds until the page's last chart arrives. It then stays for the meaning check."""
    message, start, waited = BackMsg(), time.perf_counter(), None
    message.rerun_script.query_string = urlencode(dict(zip("ab", pair, strict=True)))
    # Only then does an open page read its address again.
    message.rerun_script.is_history_navigation = True
    socket.send(message.SerializeToString())
    while True:
        content = socket.recv(timeout=120, decode=False)
        reply = ForwardMsg.FromString(content)
        if reply.delta.new_element.HasField("bidi_component") and _LAST_CHART in content:
            waited = time.perf_counter() - start
        if reply.HasField("script_finished"):
            assert waited is not None, f"No charts came for {pair}"
            return waited


def _visit(server: Server, pairs: Sequence[tuple[str, str]], moments: Iterator[float]) -> list[float]:
    with connect(f"{server.url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None) as socket:
        waits = []
        for pair, moment in zip(pairs, moments, strict=False):
            time.sleep(max(0, moment - time.monotonic()))
            waits.append(_submit(socket, pair))
        return waits


def steady_visitors(server: Server, _: list[str]) -> dict[str, Any]:
    """Each submits a new pair every 20 seconds, from a random moment on."""
    pairs, chance = fresh_pairs(), random.Random(0)
    alone = _visit(server, list(islice(pairs, _ALONE + 3)), iter(time.monotonic, None))[3:]
    starts = [time.monotonic() + chance.uniform(0, _PERIOD) for _ in range(_VISITORS)]
    with ThreadPoolExecutor(_VISITORS) as pool:
        visits = [
            pool.submit(_visit, server, list(islice(pairs, _ROUNDS)), iter(start + _PERIOD * np.arange(_ROUNDS)))
            for start in starts
        ]
        together = [wait for visit in visits for wait in visit.result()]
    one, many = (round(float(np.percentile(waits, 95)), 3) for waits in (alone, together))
    return {"ratio": round(many / one, 2), "alone_p95_s": one, "together_p95_s": many, "answers": len(together)}

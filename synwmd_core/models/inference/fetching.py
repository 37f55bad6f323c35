"""Fetches the server's inference models in the background, so that no page waits for it."""

import logging
import threading
from functools import cache

from synwmd_core.errors import SynWMDError
from synwmd_core.models.inference import registry as models
from synwmd_core.support import progress


class ModelFetch:
    def __init__(self, model: str) -> None:
        self.model = model
        self.fraction = 0.0
        self.error = ""
        """Why the last try failed."""
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        """Start the download, unless it runs already. It goes on from where the last one stopped."""
        with self._lock:
            if not self.is_running:
                self.error = ""
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _run(self) -> None:
        try:
            with progress.listening(self._note):
                models.load(self.model)
        except SynWMDError as error:
            self.error = str(error)
            logging.getLogger(__name__).warning("%s", error)

    def _note(self, label: str, fraction: float) -> None:
        # The weights are nearly all of it.
        if label.endswith(models.FILES[-1]):
            self.fraction = fraction


@cache
def fetch_of(model: str) -> ModelFetch:
    return ModelFetch(model)

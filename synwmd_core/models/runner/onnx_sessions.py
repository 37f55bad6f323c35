"""The one place that imports ONNX Runtime."""

import os
from pathlib import Path
from typing import Any


def session_for(model: bytes | Path) -> Any:
    # It reports to Microsoft and writes a device id as it is imported, before any call could stop that.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = int(os.environ.get("SYNWMD_THREADS", "0"))
    # Spinning workers would take the cores from the parser, which runs in turn with this model.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

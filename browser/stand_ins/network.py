"""The two trained networks, run by ONNX Runtime in the page."""

from __future__ import annotations

import json
from urllib.parse import urlencode

import numpy as np
from edition import device

from cardsheet.photo.geometry import Array


class Network:
    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, **inputs: Array) -> Array:
        """The answer is all floats: how many dimensions it has, their sizes, and then its values."""
        shapes = json.dumps({name: values.shape for name, values in inputs.items()})
        data = b"".join(np.ascontiguousarray(values, np.float32).tobytes() for values in inputs.values())
        asked = urlencode({"name": self._name, "shapes": shapes})
        answer = np.frombuffer(device.ask(f"jobs/network?{asked}", data), np.float32)
        start = 1 + int(answer[0])
        return answer[start:].reshape(answer[1:start].astype(int)).copy()

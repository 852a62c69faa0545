"""Libraries that are too large to wait for at the start. Each is fetched when it is first imported."""

from __future__ import annotations

import importlib
import io
import site
import sys
import zipfile

from edition import device


class _Fetcher:
    """It finds nothing itself: it unpacks a bundle where the usual finders will."""

    def __init__(self, bundles: set[str]) -> None:
        self._bundles = bundles

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._bundles and not _is_openpyxl_asking():
            with zipfile.ZipFile(io.BytesIO(device.ask(f"later/{name}.zip"))) as bundle:
                bundle.extractall(site.getsitepackages()[0])
            self._bundles.remove(name)
            importlib.invalidate_caches()


def _is_openpyxl_asking() -> bool:
    """It tries NumPy as it is imported, and does as well without."""
    numbers = sys.modules.get("openpyxl.compat.numbers")
    return numbers is not None and not hasattr(numbers, "NUMPY")


def fetch_when_imported(*bundles: str) -> None:
    sys.meta_path.insert(0, _Fetcher(set(bundles)))

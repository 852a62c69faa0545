"""The headers that keep a page from loading, sending or running anything but what is ours."""

import base64
import hashlib

from cardsheet.web.error_page import STYLE

_ERROR_STYLE = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
_MEDIA_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "png": "image/png",
    "html": "text/html",
    "pdf": "application/pdf",
    "csv": "text/csv",
    "json": "application/json",
    "md": "text/markdown",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
}


def media_type(name: str) -> str:
    """Not from `mimetypes`, which asks the Windows registry, where a script can be text/plain."""
    return _MEDIA_TYPES.get(name.rpartition(".")[2].lower(), "application/octet-stream")


def safe_headers(framed_by: str = "'none'") -> dict[str, str]:
    return {
        "content-security-policy": (
            "default-src 'none'; script-src 'self'; img-src 'self' data:; connect-src 'self'; "
            f"style-src 'self' 'sha256-{_ERROR_STYLE}'; "
            f"form-action 'self'; base-uri 'none'; frame-ancestors {framed_by}"
        ),
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cross-origin-resource-policy": "same-origin",
    }

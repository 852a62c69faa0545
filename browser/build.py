"""Build the browser edition, as a folder of static files: python browser/build.py OUT

It needs pip and npm, and nothing else. docs/browser.md says how the edition works.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

BUNDLES = {
    "core": (
        *("anyio==4.17.0", "chardet==7.8.0", "et-xmlfile==2.0.0", "jinja2==3.1.6"),
        *("openpyxl==3.1.5", "python-multipart==0.0.37", "starlette==1.11.2"),
        "typing-extensions==4.16.0",
    ),
    "msgspec": ("msgspec==0.23.0",),
    "calamine": ("python-calamine==0.12.0",),
    "numpy": ("numpy==2.6.0",),
    "babel": ("babel==2.19.0",),
}
LATER = ("numpy", "babel")
"""Fetched when they are first needed. Everything else is there before the first page."""
MARKUPSAFE = "markupsafe==3.0.3"
"""It has no wheel for WebAssembly, and works without its part in C."""
STAND_INS = {
    "cardsheet/photo/decoding.py": "decoding.py",
    "cardsheet/photo/extra.py": "extra.py",
    "cardsheet/photo/network.py": "network.py",
    "cardsheet/reports/drawing/fonts.py": "fonts.py",
    "cardsheet/reports/formats/png.py": "png.py",
    "cardsheet/reports/pdf/writer.py": "printing.py",
    "cardsheet/web/templates/edition.html": "edition.html",
    "cardsheet/web/templates/copies.html": "copies.html",
    "cv2.py": "opencv.py",
    "fcntl.py": "locks.py",
}
"""Each file that needs a library which a browser lacks, and the one in `stand_ins` that takes its place."""
FROM_NPM = {
    "pyodide": (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ),
    "onnxruntime-web/dist": ("ort.wasm.min.mjs", "ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"),
}
NPM_LICENCES = """\
Pyodide, under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
CPython, which is part of it, under the Python Software Foundation License: https://docs.python.org/3/license.html
ONNX Runtime Web, under the MIT License, copyright Microsoft Corporation: https://github.com/microsoft/onnxruntime
"""
_NOT_NEEDED = (
    "ready_made",
    "__pycache__",
    "tests",
    "cli",
    "desktop",
    "*.onnx",
    "*.xlsx",
    "*.pyi",
    "*.a",
    "*.h",
)
_MARK = "service-worker.js"


def build(out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not (out / _MARK).exists():
        sys.exit(f"{out} has other files in it. Name a new folder, or one that was built before.")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        site, modules = work / "site", _npm(work / "npm")
        shutil.copytree(HERE / "site", site)
        shutil.copytree(ROOT / "cardsheet/web/static", site / "app/static", dirs_exist_ok=True)
        _copy([ROOT / "templates/blocks.css"], site / "app/static")
        _copy((ROOT / "cardsheet/photo").glob("*.onnx"), site / "later")
        _copy((modules / "pyodide" / name for name in FROM_NPM["pyodide"]), site / "pyodide")
        _copy(
            (modules / "onnxruntime-web/dist" / n for n in FROM_NPM["onnxruntime-web/dist"]), site / "later"
        )
        _gather_python(bundles := work / "bundles", work / "wheels")
        (site / "licences.txt").write_text(_licences(bundles), encoding="utf-8")
        _run("node", HERE / "compile.mjs", modules / "pyodide", bundles)
        for name in BUNDLES:
            _zip(bundles / name, site / ("later" if name in LATER else "python") / f"{name}.zip")
        _list_files(site)
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(site, out)


def _run(program: str, *arguments: str | Path) -> None:
    if (found := shutil.which(program)) is None:
        sys.exit(f"The build needs {program}, which is not installed.")
    subprocess.run([found, *arguments], check=True)


def _copy(files: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def _npm(folder: Path) -> Path:
    _copy([HERE / "package.json"], folder)
    _run(
        "npm",
        "install",
        "--prefix",
        folder,
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    )
    return folder / "node_modules"


def _unpack(packages: Iterable[str], platform: str, into: Path, wheels: Path) -> None:
    wanted = ("--only-binary=:all:", f"--platform={platform}", "--python-version=3.14")
    _run(sys.executable, "-m", "pip", "download", "-qq", "--no-deps", *wanted, "--dest", wheels, *packages)
    for wheel in wheels.iterdir():
        shutil.unpack_archive(wheel, into, "zip")
        wheel.unlink()


def _gather_python(bundles: Path, wheels: Path) -> None:
    for name, packages in BUNDLES.items():
        _unpack(packages, "pyemscripten_2026_0_wasm32", bundles / name, wheels)
    core = bundles / "core"
    _unpack([MARKUPSAFE], "manylinux_2_28_x86_64", core, wheels)
    for compiled in (core / "markupsafe").glob("_speedups*"):
        compiled.unlink()
    ours = {"cardsheet": "cardsheet", "samples": "cardsheet/samples", "templates": "cardsheet/templates"}
    for source, target in (ours | {"browser/edition": "edition"}).items():
        shutil.copytree(ROOT / source, core / target, ignore=shutil.ignore_patterns(*_NOT_NEEDED))
    for target, source in STAND_INS.items():
        shutil.copyfile(HERE / "stand_ins" / source, core / target)
    for tests in list((bundles / "numpy").rglob("tests")):
        shutil.rmtree(tests, ignore_errors=True)


def _licences(bundles: Path) -> str:
    texts = [NPM_LICENCES]
    for package in sorted(bundles.glob("*/*.dist-info")):
        files = [file for file in sorted(package.rglob("*")) if file.is_file() and _is_a_licence(file.name)]
        if not files:
            sys.exit(f"{package.stem} comes with no licence.")
        texts += [f"==== {package.stem}, {file.name}\n\n{file.read_text('utf-8')}" for file in files]
    return "\n\n".join(texts)


def _is_a_licence(name: str) -> bool:
    return name.upper().startswith(("LICEN", "COPYING"))


def _zip(folder: Path, target: Path) -> None:
    """With bytecode in place of source, and no dates, so that the same code makes the same file."""
    target.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_dir():
                archive.writestr(zipfile.ZipInfo(f"{name}/"), b"")
            elif _is_needed(name):
                archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)


def _is_needed(name: str) -> bool:
    """AnyIO reads its own source to load its parts lazily."""
    if name.startswith("anyio/") and "/__init__." in name:
        return name.endswith(".py")
    return not name.endswith((".py", ".pyi", ".a", ".h"))


def _list_files(site: Path) -> None:
    """The service worker gets the files and a version, so that it changes whenever any of them does."""
    files = {path.relative_to(site).as_posix(): path for path in sorted(site.rglob("*")) if path.is_file()}
    digests = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    listed = {name: [path.stat().st_size, digests[name]] for name, path in files.items() if name != _MARK}
    version = hashlib.sha256(repr(digests).encode()).hexdigest()[:12]
    script = (site / _MARK).read_text(encoding="utf-8")
    told = json.dumps({"version": version, "files": listed})
    (site / _MARK).write_text(script.replace('{ version: "", files: {} }', told), encoding="utf-8")
    (site / ".nojekyll").touch()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to make")
    build(parser.parse_args().out)

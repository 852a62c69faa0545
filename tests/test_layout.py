"""What docs/architecture.md says of the code as a whole, beyond the imports."""

import ast
import re
import tomllib

from tests.support.cli import commands
from tests.support.needs import ROOT

MODULES = {
    path.relative_to(ROOT / "cardsheet").as_posix(): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "cardsheet").rglob("*.py")
}


def test_only_a_front_end_names_a_flag_or_a_command():
    """The sheets are one, for someone who has the workbook open."""
    flags = {
        name for _, command in commands() for p in command.params for name in p.opts if name.startswith("--")
    }
    words = {path[0] for path, _ in commands()}
    naming = re.compile(rf"\s({'|'.join(flags)})\b|(?i:run|with|see) `?cardsheet ({'|'.join(words)})\b")
    found = []
    for name, tree in MODULES.items():
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and id(n) not in docstrings)
        if not name.startswith(("cli/", "sheets/")):
            found += [(name, text) for text in texts if isinstance(text, str) and naming.search(text)]
    assert found == []


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    packages = {f"cardsheet/{name}".rpartition("/")[0].replace("/", ".") for name in MODULES}
    assert packages - {*listed} == set()

"""The README and the manual run as tests, and leave nothing out."""

import doctest
import re
import shlex
import shutil
import tomllib

import pytest

import cardsheet
from cardsheet import limits
from cardsheet.season.setup.presets import Blueprint
from tests.support.cli import attempt, commands, ok
from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.fixture
def fresh_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("fresh_folder")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_console_examples(page):
    """Each line under a command is in its output, with `...` for anything. A refusal says `# exit 2`."""
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        typed, *expected = example.splitlines()
        program, *arguments = shlex.split(typed, comments=True)
        ran = attempt(*arguments)
        said = ran.out + ran.err
        assert (program, ran.code) == ("cardsheet", 2 if typed.endswith("# exit 2") else 0), (
            f"{typed}\n{said}"
        )
        for line in expected:
            assert re.search(".*".join(map(re.escape, line.strip().split("..."))), said), (
                f"{typed}\n{line}\n{said}"
            )


@pytest.mark.usefixtures("fresh_folder")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("path", "command"),
    list(commands()),
    ids=lambda value: " ".join(value) if isinstance(value, tuple) else "",
)
def test_every_command_has_an_example_and_is_in_the_manual(path, command):
    example = re.search(r"Example: (cardsheet .*)", command.help)[1]
    words = shlex.split(example.partition(" > ")[0])[1:]
    assert tuple(words[: len(path)]) == path
    command.make_context(path[-1], words[len(path) :])  # raises unless its options are real
    shown = ok(*path, "--help").out
    assert ("Example:" in shown, "<bool>" in shown) == (True, False)
    line = next(
        line for line in text_of("docs/commands.md").splitlines() if line.startswith(f"| `{' '.join(path)} ")
    )
    flags = [
        next(name for name in p.opts if name.startswith("--"))
        for p in command.params
        if p.opts[0].startswith("-")
    ]
    assert [flag for flag in flags if not re.search(rf"{flag}\b", line)] == []


def test_version_and_shell_completion(monkeypatch):
    assert ok("--version").out == f"cardsheet {cardsheet.__version__}\n"
    for name, value in {
        "_CARDSHEET_COMPLETE": "complete_bash",
        "COMP_WORDS": "cardsheet re",
        "COMP_CWORD": "1",
    }.items():
        monkeypatch.setenv(name, value)
    assert ok().out.split() == ["record", "read", "redo", "rename", "remove", "restore"]


def test_the_manual_has_every_public_name_preset_key_and_limit():
    assert [name for name in cardsheet.__all__ if f"`{name}" not in text_of("docs/python.md")] == []
    assert [
        key for key in Blueprint.__struct_encode_fields__ if f"`{key}`" not in text_of("docs/presets.md")
    ] == []
    stated = text_of("docs/limits.md")
    sizes = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert [
        name
        for name, size in sizes.items()
        if f"{size:,}" not in stated and f"{size / 2**20:g} MB" not in stated
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", text_of(page))
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_every_dependency_has_its_licence_named():
    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    needed = [
        re.match(r"[\w-]+", each)[0]
        for each in project["dependencies"] + project["optional-dependencies"]["photo"]
    ]
    assert set(needed) - set(re.findall(r"[\w-]+", text_of("docs/licences.md"))) == set()

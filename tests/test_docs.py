"""The examples in the README and in docs/ are real.

- A `yaml` block with a top-level `sides:` is a whole, valid scenario.
- A `yaml` block whose first line is a comment such as `# bridge.yaml` is saved under that name, for what follows.
- A `python` block runs as it stands. A `text` block straight after it is what it prints.
- The `$ skirmish` lines of a `console` block print what is shown. `...` skips lines or words, and the end may be
  left off.

Each page's examples run in order, in one empty folder.
"""

import io
import re
import runpy
import shlex
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from command_line import TOP, skirmish

PAGES = [TOP / "README.md", *sorted((TOP / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$(?=\s*```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def pattern_of(line):
    return ".*".join(map(re.escape, line.rstrip().split("..."))) + r"\n"


def shows(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else pattern_of(line) for line in shown.splitlines())
    # Windows writes the same paths with backslashes.
    lines = (line.rstrip().replace("results\\", "results/") for line in printed.splitlines())
    return re.match(pattern, "".join(f"{line}\n" for line in lines)) is not None


def try_scenario(text):
    named = re.match(r"# ([\w./-]+\.ya?ml)\b", text)
    file = Path(named[1] if named else "example.yaml")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    if re.search("^sides:", text, re.MULTILINE):
        done = skirmish("check", file)
        assert done.status == 0, f"{text}\n{done.err}"


def try_python(code, shown):
    Path("example.py").write_text(code, "utf-8")
    with redirect_stdout(io.StringIO()) as printed:
        runpy.run_path("example.py", run_name="__main__")
    assert shows(shown, printed.getvalue()), f"{code}\nprints:\n{printed.getvalue()}"


def try_commands(session):
    for example in re.split(r"^\$ ", session.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "skirmish", f"only skirmish commands can be tested, so put this in an sh block: {command}"
        done = skirmish(*arguments, together=True)
        assert shows(shown.rstrip(), done.out), f"$ {command}\n{done.out}"
        if done.status:
            last = shown.strip().rpartition("\n")[2]
            assert last.strip("."), f"$ {command}\nfails, and the page does not show it:\n{done.out}"
            assert shows(last, done.out.splitlines()[-1]), f"$ {command}\nfails with:\n{done.out}"


@each_page
def test_the_examples_are_real(page, empty_folder):
    for language, text, shown in BLOCK.findall(page.read_text("utf-8")):
        if language == "yaml":
            try_scenario(text)
        elif language == "python":
            try_python(text, shown)
        elif language == "console":
            try_commands(text)


@each_page
def test_links_to_other_files_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = [target for target in re.findall(r"\]\(([^)#\s]+)", prose) if "://" not in target]
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_to_headings_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]*)#([^)\s]+)\)", page.read_text("utf-8"))
    assert [(file, to) for file, to in links if to not in anchors_of(page.parent / file if file else page)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+?\]\((docs/.+?)\)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert sorted(TOP / page for page in listed) == PAGES[1:]


def test_output_that_is_shown_wrongly_is_caught():
    assert shows("a\n...\nd", "a\nb\nc\nd\ne\n")
    assert not shows("a\nd", "a\nb\nc\nd\n")
    assert not shows("a\n...\nb 1", "a\nb 12\n")

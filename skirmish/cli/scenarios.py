"""`check`, `list`, `new` and `schema`: the commands about scenario files."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skirmish.cli.campaign import open_campaign
from skirmish.cli.options import File, Json, Settings, Variant, at_home, open_scenario
from skirmish.cli.terminal import say, say_json, say_table, say_wrapped
from skirmish.errors import BadInput, Disagreement, Problem, did_you_mean
from skirmish.output.files import refuse_to_replace, write_json, write_text
from skirmish.output.text import counted, listed

if TYPE_CHECKING:
    from skirmish.api import Scenario

SCHEMA = "skirmish.schema.json"
STARTER = Path(__file__).parent.parent / "data" / "starter.yaml"


def check_command(file: File, settings: Settings = None, variant: Variant = None, as_json: Json = False) -> None:
    """Find every error in a scenario or a campaign, and likely slips."""
    from skirmish.campaign.file import is_campaign

    try:
        if is_campaign(file):
            errors, warnings = list[Problem](), open_campaign(file, settings, variant, warn=False).warnings()
        else:
            scenario = open_scenario(file, settings, variant, warn=False)
            errors, warnings = _examined(scenario, with_variants=variant is None)
    except BadInput as error:
        errors, warnings = list(error.problems), []
    if as_json:
        say_json({"ok": not errors, "errors": list(map(vars, errors)), "warnings": list(map(vars, warnings))})
    else:
        for warning in warnings:
            say(f"Warning: {warning}")
    if errors:
        raise BadInput(*errors)
    if not as_json:
        say(f"{file}: no errors, {counted(len(warnings), 'warning') if warnings else 'no warnings'}.")


def _examined(scenario: "Scenario", with_variants: bool) -> tuple[list[Problem], list[Problem]]:
    """The errors that only a variant or a replay would meet, and the warnings."""
    from skirmish.scenario.variant_slips import variant_slips

    errors: list[Problem] = []
    warnings = scenario.warnings()
    # What is as wrong in a variant as in the base is said once.
    known = {warning.cause for warning in warnings}
    for name in scenario.variants if with_variants else ():
        try:
            own = [warning for warning in scenario.variant(name).warnings() if warning.cause not in known]
            warnings += [*variant_slips(scenario._document, name), *_prefaced(f"In the variant '{name}':", own)]
        except BadInput as error:
            errors += _prefaced(f"In the variant '{name}':", error.problems)
    if scenario.steps:
        try:
            scenario.replay()
        except BadInput as error:
            errors += error.problems
        except Disagreement as error:
            warnings += _prefaced("The script does not replay.", error.problems)
    return errors, warnings


def _prefaced(preface: str, problems: Iterable[Problem]) -> list[Problem]:
    return [replace(problem, cause=f"{preface} {problem.cause}") for problem in problems]


def list_command(
    names_only: Annotated[bool, typer.Option("--names", help="Print only their names.")] = False, as_json: Json = False
) -> None:
    """Show the scenarios that come with Skirmish."""
    from skirmish.scenario import bundled
    from skirmish.scenario.document import read_document
    from skirmish.scenario.reader import read_yaml

    if names_only and not as_json:
        return say(*bundled.names())
    found = {}
    for name in bundled.names():
        document = read_document(bundled.folder() / f"{name}.yaml")
        data = document.data
        found[name] = {
            "title": data.get("title", name),
            "description": " ".join(data.get("description", "").split()),
            "script": "script" in data,
            "variants": list(map(str, document.variants)),
        }
    campaigns = {
        name: {"title": str(tree["title"]), "description": " ".join(tree["description"].split())}
        for name in bundled.campaigns()
        for tree in [read_yaml(bundled.folder() / name / bundled.CAMPAIGN)]
    }
    if as_json:
        return say_json({"scenarios": found, "campaigns": campaigns})
    rows = [
        (name, about["title"] + (" (has a script)" if about["script"] else ""), ", ".join(about["variants"]))
        for name, about in found.items()
    ]
    say_table(("name", "title", "variants"), rows)
    say("", "Campaigns, for `skirmish campaign NAME`")
    say_table((), ((name, about["title"]) for name, about in campaigns.items()), indent=2)
    say("", "Play one with `skirmish run NAME`, or copy it with `skirmish new FILE --from NAME`.")


def new_command(
    file: Annotated[Path, typer.Argument(metavar="FILE", callback=at_home, help="The file to write.")] = Path(
        "my-fight.yaml"
    ),
    source: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Start from a copy of a bundled scenario or campaign.")
    ] = None,
) -> None:
    """Write a commented scenario to start from."""
    from skirmish.output.scenarios import save_maps
    from skirmish.scenario import bundled
    from skirmish.scenario.document import read_document
    from skirmish.scenario.schema import json_schema

    if campaign := source and bundled.find_campaign(source):
        return _copy_campaign(campaign, file.with_suffix("") if file.suffix.lower() in (".yaml", ".yml") else file)
    if file.is_dir():
        file /= "my-fight.yaml"
    elif file.suffix.lower() not in (".yaml", ".yml"):
        file = file.with_name(f"{file.name}.yaml")
    refuse_to_replace(file, "Choose another name.")
    original = STARTER if source is None else bundled.find(source)
    if original is None:
        raise BadInput(Problem(f"There is no bundled scenario '{source}'.", did_you_mean(str(source), bundled.names())))
    document, text = read_document(original), original.read_text("utf-8")
    if "\ninclude:" in text:
        text = document.to_yaml()
    save_maps(document, file.parent)
    write_text(file, f"# yaml-language-server: $schema={SCHEMA}\n{text}")
    written = [str(file)]
    if not (schema := file.with_name(SCHEMA)).exists():
        write_json(schema, json_schema())
        written.append(f"{schema}, which lets an editor complete and check it")
    say_wrapped(f"Wrote {listed(written)}.")
    say(f"Play it with: skirmish run {_as_typed(file)}")


def _as_typed(file: Path) -> str:
    return json.dumps(str(file), ensure_ascii=False) if " " in str(file) else str(file)


def _copy_campaign(campaign: Path, folder: Path) -> None:
    """It is several files, so it takes a folder."""
    files = sorted(campaign.parent.glob("*.yaml"))
    for file in files:
        refuse_to_replace(folder / file.name, "Choose another folder.")
    for file in files:
        write_text(folder / file.name, file.read_text("utf-8"))
    say_wrapped(f"Wrote {listed(file.name for file in files)} in {folder}.")
    say(f"Play it with: skirmish campaign {_as_typed(folder / campaign.name)}")


def schema_command() -> None:
    """Print the JSON Schema of a scenario, for editors."""
    from skirmish.scenario.schema import json_schema

    say_json(json_schema())

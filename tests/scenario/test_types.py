"""The ready types of people."""

from pathlib import Path

import pytest
import yaml

import skirmish

TYPES = yaml.safe_load((Path(skirmish.__file__).parent / "data" / "types.yaml").read_text("utf-8"))["types"]


@pytest.mark.parametrize("name", TYPES)
def test_a_type_loads_with_no_warning(name, tmp_path):
    kind = TYPES[name]
    assert {"about", "member"} <= kind.keys() <= {"about", "member", "neutral"}
    sides = {side: {"members": {f"{side} rifleman": {"weapons": ["rifle"]}}} for side in ("red", "blue")}
    sides["green"] = {"neutral": kind.get("neutral", False), "members": {name: kind["member"]}}
    (tmp_path / "fight.yaml").write_text(yaml.safe_dump({"sides": sides}), "utf-8")
    assert skirmish.load(tmp_path / "fight.yaml").warnings() == []

import re

import pytest
from command_line import TOP
from pydantic import BaseModel

from skirmish.scenario.model.rules import Regions, Rules, Wounds

PAGES = "rules", "surprise", "house-rules", "after-the-fight", "raids", "longer-fights"
MANUAL = "\n".join((TOP / "docs" / f"{page}.md").read_text("utf-8") for page in PAGES)


def settings(section, prefix=""):
    for name, value in section:
        if isinstance(value, BaseModel) and not isinstance(value, Regions):
            yield from settings(value, f"{prefix}{name}.")
        elif not isinstance(value, Regions):
            yield prefix + name, str(value).lower() if isinstance(value, bool | str) else f"{value:.3g}"


def test_the_manual_gives_every_setting_with_its_usual_value_and_no_others():
    assert dict(re.findall(r"`([\w.]+)` \(([\w.-]+)\)", MANUAL)) == dict(settings(Rules()))


@pytest.mark.parametrize("region", ["head", "torso", "limbs"])
def test_the_manual_gives_the_wound_figures(region):
    names = re.findall(r"`wounds\.(\w+)`", re.search(r"^\| Region .*", MANUAL, re.MULTILINE)[0])
    figures = re.findall(r"([\d.]+)%", re.search(rf"^\| {region} .*", MANUAL, re.MULTILINE)[0])
    usual = {name: getattr(value, region) for name, value in Wounds() if isinstance(value, Regions)}
    assert dict(zip(names, map(float, figures), strict=True)) == usual

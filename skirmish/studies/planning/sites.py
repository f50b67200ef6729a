"""The best place to start in each area that the user named, with the orders otherwise as written."""

from math import ceil

from skirmish.studies.planning.aims import CHOOSING
from skirmish.studies.planning.arena import Arena
from skirmish.studies.planning.evidence import Evidence
from skirmish.studies.planning.tasks import Plan, changed

HEATS, FEWEST_RUNS = 2, 4


def best_sites(arena: Arena, fights: int) -> dict[str, Plan]:
    choices, evidence = arena.choices, Evidence(arena)
    written = choices.as_written
    fields = {
        name: [changed(written, range(len(written)), {"start": choices.part("start", site)}) for site in sites]
        for name, sites in choices.sites.items()
    }
    for heat in range(HEATS):
        if not (racing := list(dict.fromkeys(plan for field in fields.values() if len(field) > 1 for plan in field))):
            break
        played = evidence.play([written, *racing], max(FEWEST_RUNS, fights // (HEATS * (1 + len(racing)))))
        if not heat:
            arena.aim = arena.aim.fitted(played[written])
        fields = {name: evidence.ranked(field, CHOOSING)[: ceil(len(field) / 3)] for name, field in fields.items()}
    return {name: field[0] for name, field in fields.items()}

"""One run of a campaign, with the log of each fight."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skirmish.batch.intervals import Json
from skirmish.campaign.findings import between, condition
from skirmish.campaign.stages import Stages
from skirmish.engine.sequence.party import Party
from skirmish.engine.tables.past import Past
from skirmish.engine.vocabulary import NOBODY, Location, Out
from skirmish.output import fight as logs
from skirmish.output.folder import claim_folder, own_files, remove_results
from skirmish.output.replacing import held
from skirmish.output.story import as_text, story
from skirmish.output.story.phrases import names, sentence
from skirmish.play import Record, Simulation

FORMAT = 1


class Run:
    def __init__(self, stages: Stages, seed: int, run: int) -> None:
        self.stages, self.seed, self.run = stages, seed, run
        self.records: list[Record] = []
        self.before: list[dict[str, Json]] = []
        self.after: list[dict[str, Json]] = []
        """How each of the party stood on either side of each fight, once they had joined."""
        party = Party(len(stages.names), run, 1)
        for stage in stages.all:
            stage.summon(party)
            self.before.append(self._states(party))
            record = Simulation(stage.prepared, stage.seed(seed), run, party=party).finish()
            party.take_back(record.fight, run)
            self.records.append(replace(record, in_campaign=True))
            self.after.append(self._states(party))

    def _states(self, party: Party) -> dict[str, Json]:
        pasts = {self.stages.names[member]: party.past_of(member, self.run) for member in self.stages.living}
        return {name: _state(past) for name, past in pasts.items() if past is not None}

    def summary(self) -> Json:
        fights = [
            logs.summary(record)
            | {"title": stage.title, "days": stage.leg.days, "resupply": stage.leg.resupply}
            | {"party": {"before": before, "after": after}}
            for stage, record, before, after in zip(self.stages.all, self.records, self.before, self.after, strict=True)
        ]
        about = {"format": FORMAT, "title": self.stages.itinerary.title, "seed": self.seed, "run": self.run}
        people = {name: state | {"dies_in": self._dies_in(name)} for name, state in self.after[-1].items()}
        return about | {"fights": fights, "combatants": people}

    def _dies_in(self, name: str) -> int | None:
        return next((number for number, after in enumerate(self.after, 1) if after.get(name, {}).get("dies")), None)

    def rows(self, explain: bool) -> Iterator[tuple[int, str]]:
        """The story, each line with its indent."""
        for stage, record, before in zip(self.stages.all, self.records, self.before, strict=True):
            heading = f"Fight {stage.number} of {len(self.records)}: {stage.title}"
            yield from ((0, ""), (0, heading), (0, "=" * len(heading)))
            if before:
                yield 0, sentence(between(stage.leg.days, stage.leg.resupply))
                places = zip(self.stages.names, stage.places, strict=True)
                yield from _roll(before, {name: ["elsewhere"] for name, place in places if place == NOBODY})
            if all(fate.side != record.prepared.cast.sides[stage.side] for fate in record.people.values()):
                yield 0, "None of the party can fight."
            yield from as_text(story(record.events, explain), explain)
        yield from ((0, ""), (0, "At the end of the campaign"))
        yield from _roll(
            self.after[-1], {name: [f"in fight {n}"] for name in self.after[-1] if (n := self._dies_in(name))}
        )

    def save(self, folder: Path, overwrite: bool) -> list[Path]:
        """A folder of results for each fight. None is left beside them from another run, or from the odds."""
        folders = [folder, *(each for each in folder.glob("fight-*") if each.name.removeprefix("fight-").isdecimal())]
        for each in (earlier := [each for each in folders if own_files(each)]):
            claim_folder(each, "", (), overwrite)
        numbered = enumerate(self.records, 1)
        saved = [logs.save_fight(record, folder / f"fight-{number}", overwrite) for number, record in numbered]
        for each in earlier:
            if each == folder or int(each.name.removeprefix("fight-")) > len(self.records):
                with held(each):
                    remove_results(each)
                with suppress(OSError):
                    each.rmdir()
        return saved


def _state(past: Past) -> Json:
    rounds: dict[str, int] = {}
    for arm in past.arms:
        rounds[arm.weapon.name] = rounds.get(arm.weapon.name, 0) + arm.rounds
    return {
        "dies": past.out == Out.DEAD,
        "out": Out.NAMES[past.out] or None,
        "wounds": [Location.NAMES[location] for location in past.wounds],
        "fit_in": past.fit_in,
        "healed_in": past.healed_in,
        "health_lost": past.health_lost,
        "gained_experience": past.seasoned,
        "ammunition": rounds,
    }


def _roll(states: dict[str, Json], notes: dict[str, list[str]]) -> Iterator[tuple[int, str]]:
    alike: dict[str, list[str]] = {}
    for name, state in states.items():
        note = [] if state["dies"] and notes.get(name) == ["elsewhere"] else notes.get(name, [])
        alike.setdefault(", ".join([condition(state), *note]), []).append(name)
    return ((2, sentence(f"{names(people)}: {words}")) for words, people in alike.items())

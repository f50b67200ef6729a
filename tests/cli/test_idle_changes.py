"""A side's default that every member replaces changes nothing, which nobody should have to find out by puzzling."""

from command_line import skirmish

from skirmish import load

IDLE = "Everyone in 'west' has their own `readiness`"


def test_setting_it_brings_a_warning(empty_folder):
    done = skirmish("run", "squads", "--set", "west.readiness=3", "--no-logs")
    assert done.status == 0
    assert IDLE in done.err
    assert "Everyone" not in skirmish("run", "squads", "--set", "west.weapons=carbine", "--no-logs").err


def test_sweeping_it_brings_a_note():
    (note,) = load("squads").sweep({"west.readiness": [1, 2]}, runs=2, seed=1)["notes"]
    assert IDLE in note

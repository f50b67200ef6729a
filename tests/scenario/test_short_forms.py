import pytest

from skirmish.errors import BadInput
from skirmish.scenario import catalogue
from skirmish.scenario.document import document_from_data
from skirmish.scenario.resolve import resolve

SIDES = "\nsides: {red: {members: {Ann: }}}"


def given(model):
    return model.model_dump(mode="json", by_alias=True, exclude_defaults=True)


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("wounded", {"wounded": "me"}),
        ("Pinned", {"suppressed": "me"}),
        ("enemy seen", {"enemy_seen": True}),
        ("not in cover", {"not": {"in_cover": True}}),
        ("3", {"round": 3}),
        ("{when: {down: Bob}}", {"down": "Bob"}),
        ("{down: No}", {"down": "No"}),
        ("{wounded: false}", {"all": [{"not": {"wounded": "me"}}]}),
        ("[hidden, round 2]", {"all": [{"hidden": True}, {"round": 2}]}),
        ("{any: {round: 2, hidden: yes}}", {"any": [{"round": 2}, {"hidden": True}]}),
        ("{losses: 3}", {"losses": {"people": 3}}),
        ("{losses: 25%}", {"losses": {"share": 25}}),
        ("{losses: {of: red, at least: half}}", {"losses": {"of": "red", "share": 50}}),
        ("{at: barn}", {"at": {"place": "barn"}}),
    ],
)
def test_conditions_are_spelt_out(member, written, meaning):
    assert given(member(f"arrives: {written}").arrives) == meaning


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("Give Orders", {"verb": "give_orders"}),
        ("{reload: true}", {"verb": "reload"}),
        ("{move: cover}", {"verb": "take_cover"}),
        ("{move: [a, b], loop: yes}", {"verb": "move", "objects": ["a", "b"], "loop": True}),
        ("{pick-up: rifle, when: hidden}", {"verb": "pick_up", "objects": ["rifle"], "if": {"hidden": True}}),
        ("{attack: , with: knife, needs: 10+}", {"verb": "attack", "with": "knife", "needs": 10}),
    ],
)
def test_orders_are_spelt_out(member, written, meaning):
    assert [given(order) for order in member(f"orders: {written}").orders] == [meaning]


def test_a_member_is_spelt_out(member):
    ann = member("Readiness: {training: Combat, experience: trauma}, Skills: {First Aid: EXPERTISE}, Armor: helmet")
    assert given(ann) == {
        "training": "combat", "experience": True, "skills": {"first_aid": "expertise"}, "armour": ["helmet"],
    }  # fmt: skip


def test_steps_are_spelt_out(spec):
    steps = spec("script: [{surprise: }, {who: Ann, give orders: true}, {who: Ann, attack: B, dice: 4}]" + SIDES).script
    assert [given(step) for step in steps] == [
        {"surprise": {}}, {"who": "Ann", "do": "give_orders"}, {"who": "Ann", "attack": "B", "dice": [4]},
    ]  # fmt: skip


def test_regions_that_are_left_out_keep_their_usual_figures(spec):
    kia = spec("rules: {wounds: {kia: {torso: 30%}}}" + SIDES).rules.wounds.KIA
    assert (kia.head, kia.torso, kia.limbs) == (44, 30, 3)


@pytest.mark.parametrize(("written", "enabled"), [("true", True), ("{needs: 8}", True), ("off", False), ("", False)])
def test_any_setting_turns_morale_on(spec, written, enabled):
    assert spec(f"rules: {{morale: {written}}}" + SIDES).rules.morale.enabled is enabled


def test_empty_sections_change_nothing(spec):
    assert given(spec("rules:\nweapons:\nmap:\nend:\nscript:\nvariants:" + SIDES)) == given(spec(SIDES))


def test_a_member_replaces_the_defaults_of_their_side(spec):
    members = (
        spec("""
        sides:
          red:
            readiness: 2
            skills: {firearms: 2}
            members: {Ann: , Bob: {skills: {melee: 1}, training: combat}}
    """)
        .sides["red"]
        .members
    )
    assert given(members["Ann"]) == {"readiness": 2, "skills": {"firearms": 2}}
    assert given(members["Bob"]) == {"training": "combat", "skills": {"melee": 1}}


def test_the_long_form_of_a_scenario_reads_back_the_same(spec):
    first = spec("""
        rules: {morale: true}
        sides: {red: {members: {Ann: {count: 1D6, orders: [{move: a, until: {losses: 1/3}}], armour: {head: 1}}}}}
    """)
    assert resolve(document_from_data(first.model_dump())).spec.model_dump_json() == first.model_dump_json()


def test_python_data_is_checked_like_a_file():
    with pytest.raises(BadInput, match=r"sides\.red\.members\.Ann\.readiness: 7 is out of range"):
        resolve(document_from_data({"sides": {"red": {"members": {"Ann": {"readiness": 7, "leader": True}}}}}))


def test_a_scenario_adds_to_the_catalogue_without_changing_it(spec):
    own = catalogue.weapons(spec("weapons: {rifle: {attack: fire, harm: bullet, rating: 1}}" + SIDES))
    assert (own["rifle"].rating, catalogue.weapons()["rifle"].rating, own["grenade"].blast) == (1, 3, 6)
    assert catalogue.armour()["plate carrier"].torso == 3

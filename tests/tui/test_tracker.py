"""The tracker's keys."""

from content import load_scenario
from content.files.paths import home
from tests.scene import brann, ilva, post
from tests.table import Table, written
from tests.tui.player import at_the_keys, played


def tracking(*scene, **top):
    path = written(*scene, **top)
    return at_the_keys(opening=lambda app: app.track_scenario(load_scenario(path), path))


async def enter(player, *lines):
    for line in lines:
        await player.burst(*line, "enter")


@played
async def test_four_heroes_and_six_foes_fit_and_damage_takes_four_keys():
    party, foes = ["brann", "kesh", "ilva", "oru"], post(count=6, initiative=-30, attack=90, damage="3")
    async with tracking(party, foes) as player:
        assert "Brann's initiative" in player.text
        await enter(player, "20", "19", "18", "")
        creatures = lambda: player.app.tracker.state.creatures  # noqa: E731
        assert all(each.name in player.text for each in creatures().values())
        await player.burst(*"12e", "enter", *"24fG fi")
        assert creatures()["post"].hp == 888 and "½ −12 →888" in player.text
        await player.burst("enter", "u")
        assert creatures()["post-2"].hp == 900 and "Undone: Post 2" in player.text
        await player.burst("up", "a")
        assert "attacks Oru" in player.text and creatures()["oru"].hp == creatures()["oru"].max_hp
        await player.burst("escape", "n")
        assert player.app.tracker.state.active == "kesh"


@played
async def test_a_save_is_answered_with_a_key_and_escape_drops_the_entry():
    async with tracking(ilva(start={"ap": 8}), post()) as player:
        await enter(player, "30", "$a fireball")
        assert "Will save for the reserve, DC 14" in player.text
        await player.burst("n", "escape")
        assert (player.app.tracker.state.active, player.app.tracker.state.creatures["ilva"].ap) == (
            "ilva",
            80,
        )
        await enter(player, "$a fireball")
        await player.burst("f")
        assert player.app.tracker.state.creatures["ilva"].has("fatigued")


@played
async def test_from_the_title_to_the_very_turn_then_a_rest_and_the_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Table(ilva(), post()).fight(30).enter("$a fireball; 999b")
    async with at_the_keys() as player:
        await player.pick("Track")
        await player.pick("Go on with ilva")
        assert "Round 1" in player.text and "Post dies" in player.text
        await player.press("enter", "enter", "enter")
        await player.pick("Rest")
        await player.pick("5 miles")
        assert player.app.tracker.state.creatures["ilva"].ap == 146
        await player.press("w", "enter")
        assert "Ilva casts Fireball" in next(tmp_path.glob("ilva-*.md")).read_text(encoding="utf-8")
        await player.press("enter")
        await player.pick("Rehearse")
        await player.press("enter")
        assert player.state.creatures["ilva"].ap == 146


@played
async def test_a_party_that_was_tracked_before_is_asked_about_and_goes_on_to_another_scenario():
    Table(brann(hp=40), post()).fight(30).enter("15a")
    async with tracking(brann(hp=40), "ogre", name="second") as player:
        assert "Brann: 25/40 HP" in player.text
        await player.pick("Begin this")
        await enter(player, "50", ":camp")
        await player.press("enter")
        await player.pick("Another scenario")
        await player.press("enter")
        await enter(player, "50")
        state = player.app.tracker.state
        assert (state.scenario.name, state.creatures["brann"].hp, state.round) == ("Ford of Cinders", 25, 1)
        assert [each.name for each in (home() / "campaigns").iterdir()] == ["brann.json"]


@played
async def test_cmb_and_cmd_follow_conditions():
    async with tracking(brann(cmb=5, cmd=20), post(initiative=-30)) as player:
        await enter(player, "30")
        assert "CMB +5, CMD 20" in player.text
        await enter(player, "!a fatigued")
        assert "CMB +4, CMD 18" in player.text
        await enter(player, "!a paralysed 3")
        assert "CMD none" in player.text


@played
async def test_a_file_saved_under_a_bare_name_is_listed():
    async with at_the_keys() as player:
        await player.pick("Rehearse")
        await player.press("plus")
        await player.pick("+ Ready hero")
        await player.press("enter", "w", "ctrl+u")
        await player.burst(*"Barrow", "enter")
    assert load_scenario("barrow").party

"""A real table: the players roll, the program counts, and the GM's word is final."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.quick_entry import entry_for, read_entry, words_for
from engine import Refusal, events
from engine import commands as c
from engine.game.likely_deeds import likely_deed
from engine.game.outlook import LIKELY, as_rehearsed, outlooks
from engine.game.proposals import propose
from engine.rng import Rng
from engine.rules.creatures.checks import FAILED, MADE, SPARED
from tests.scene import Scene, brann, ilva, post
from tests.table import ANVIL, Table
from tui.text.tracker import block_rows, preview_rows, reminders
from tui.workers.worker_pool import WorkerPool

SLOW = {"initiative": -50}
ROGUE = {"name": "Kesh", "class": "rogue", "level": 5, "hp": 40}
BITE = {"name": "bite", "bonus": 90, "damage": "3"}
POISON = {"kind": "affliction", "name": "venom", "save": "fort", "dc": 14, "times": 4, "cure": 1}
POISON |= {"tags": ["poison"], "effects": [{"kind": "ability-damage", "ability": "str", "dice": "1"}]}


def words(rows):
    return " ".join(row.text for row in rows)


def test_the_players_initiatives_are_typed_and_the_foes_rolled():
    table = Table([brann(), ilva()], post(count=2, initiative=10)).fight(3, 40)
    assert [(each.who, each.purpose) for each in table.asked] == [
        ("brann", "initiative"),
        ("ilva", "initiative"),
    ]
    counts = dict(table.state.counts)
    assert (counts["ilva"], counts["brann"], table.state.active, table.state.order[-1]) == (
        40,
        3,
        "ilva",
        "brann",
    )
    assert 11 <= counts["post"] <= 30


def test_foes_of_one_kind_can_share_a_roll():
    counts = dict(Table(brann(), post(count=5)).enter(":fight together", 1).state.counts)
    assert len({count for id, count in counts.items() if id != "brann"}) == 1


def test_a_fireball_halves_for_those_ticked_and_meets_evasion_and_resistance():
    table = Table([ROGUE], [post(), post(), post(resist={"fire": 5})], rules=ANVIL).fight(30)
    table.enter("25AbCd fire")
    assert [each.max_hp - each.hp for each in table.state.creatures.values()] == [0, 25, 12, 20]


def test_with_a_dc_the_foes_saves_are_rolled_and_the_players_asked():
    table = Table(brann(hp=50), [post(ref=99), post(ref=-99)]).fight(30).enter("20abc dc15", 15)
    assert [each.max_hp - each.hp for each in table.state.creatures.values()] == [10, 10, 20]


@pytest.mark.parametrize(
    ("entry", "lost"),
    [
        ("12b", 12),
        ("-12b", 12),
        (" 12b  ", 12),
        ("12b sl", 7),
        ("12b SILVER", 12),
        ("12 Post silver", 12),
        ("2d1b", 2),
    ],
)
def test_damage_meets_dr_only_with_a_type(entry, lost):
    table = Table(brann(), post(dr=5, dr_bypass=["silver"])).fight(30).enter(entry)
    assert 900 - table.post.hp == lost


def test_healing_temporary_hp_and_ability_damage():
    table = (
        Table(brann(hp=40), post(), rules=ANVIL)
        .fight(30)
        .enter("20a; +5a; +7a temp; 4a str; +1a str; 2a dex drain")
    )
    assert (table.brann.hp, table.brann.temp_hp, table.brann.harm.damage[0], table.brann.harm.drain[1]) == (
        25,
        7,
        3,
        2,
    )


def test_a_foes_attack_is_shown_before_it_is_applied_and_does_not_end_its_turn():
    table = Table(brann(hp=40), post(initiative=50, attacks=[BITE])).fight(1).enter(":roll post 9")
    entry = entry_for(likely_deed(table.state, table.post), table.state)
    assert entry == "$b strike on a" and "Hits for 3" in words(preview_rows(table.proposal(entry)))
    assert table.brann.hp == 40
    assert (table.enter(entry).brann.hp, table.state.active) == (37, "post")


def test_a_full_attack_is_split_and_takes_the_gms_bonus_whatever_the_ranks():
    claws = {"name": "claw", "count": 3, "bonus": 4, "damage": "1"}
    table = Table([brann(), ilva(rank="back")], post(attacks=[claws], rank="back")).fight(30, 30)
    attacks = [
        each
        for each in table.proposal("$c strike on ab +1 flanking").events
        if isinstance(each, events.Attacked)
    ]
    assert [(each.target, each.bonus) for each in attacks] == [("brann", 7), ("brann", 7), ("ilva", 7)]
    assert sum(isinstance(each, events.Attacked) for each in table.proposal("$c claw on b").events) == 1


def test_a_poison_is_asked_for_when_it_bites_and_at_each_turn():
    table = Table(brann(), post(**SLOW, attacks=[BITE | {"effects": [POISON]}]), rules=ANVIL).fight(30)
    table.enter("n; $b strike on a", 13)
    assert [(each.cause, each.dc) for each in table.asked] == [("venom", 14)]
    assert table.enter("n", FAILED).brann.harm.damage[0] == 2
    assert not table.enter("n; n", MADE).brann.afflictions


def test_one_who_is_out_of_range_is_untouched():
    caster = post(spells=["fireball"], ap=30, int=20, caster_level=5)
    table = Table([brann(hp=90), ilva(hp=90)], caster).fight(30, 30).enter("$c fireball on ab", SPARED, 2)
    assert table.brann.hp == 90 > table.ilva.hp


def test_the_dying_are_stopped_at_and_the_fight_ends_only_when_the_gm_says():
    table = Table([brann(hp=10), ilva()], post(**SLOW), rules=ANVIL).fight(20, 30).enter("13a; 999c; n", 4)
    assert (table.asked[0].purpose, table.state.active, table.brann.hit_points) == ("dying", "brann", -4)
    assert table.state.fighting and "Enter ends the fight" in words(reminders(table.state))


def test_conditions_and_notes_count_down_and_say_when_they_end():
    table = Table(brann(), post(**SLOW)).fight(30).enter("!b shak 2; !a haste 1; !a on the altar 1; n; n")
    assert "Brann's haste ends" in table.said and "on the altar is over" in table.said
    assert [each.rounds for each in table.post.conditions] == [1]
    assert not table.enter("!b shaken").post.conditions


def test_a_breath_that_is_back_is_told():
    breath = {
        "name": "Breath",
        "actions": [
            {
                "name": "Breath",
                "kind": "minor",
                "cost": 1,
                "recharge": 1,
                "effects": [{"kind": "damage", "dice": "1", "type": "fire"}],
            }
        ],
    }
    table = Table(brann(), post(initiative=50, features=[breath])).fight(1).enter("$b breath on a; n; n")
    assert "back in round 3" in words(block_rows(table.state, table.post))
    assert "not ready again until round 3. The GM allows it" in words(
        preview_rows(table.proposal("$b breath on a"))
    )
    assert words(reminders(table.enter("n; n").state)) == "Breath is back."


def test_the_block_has_the_figures_as_they_stand_and_unplayed_powers_in_their_own_words():
    foe = post(ac=15, attacks=[BITE], missing=[{"name": "Riddle", "text": "It asks, and you answer."}])
    table = Table(brann(), foe).fight(30).enter("!b shaken; !b stunned")
    block = words(block_rows(table.state, table.post))
    assert "AC 13" in block and "bite +88 (3)" in block and "Riddle. It asks, and you answer." in block


def test_a_readied_action_takes_its_new_place_and_the_interrupted_turn_goes_on():
    table = Table(brann(), post(**SLOW, fast_healing=5)).fight(30).enter("50b; :ready trip it")
    assert "Brann has readied: trip it" in words(reminders(table.state))
    assert (table.enter("@a; n").state.active, table.post.hp) == ("post", 855)
    assert dict(table.state.counts)["brann"] == dict(table.state.counts)["post"]


def test_a_delay_never_begins_a_turn_twice_at_the_gms_table_either():
    scene = Scene(brann(initiative=50), post(fast_healing=5)).play("damage post 50; delay; turn brann; guard")
    assert (scene.state.active, scene.lost("post")) == ("post", 45)


def test_any_spell_is_priced_with_its_burn_and_its_pool_and_takes_the_players_save():
    table = Table(ilva(), post()).fight(30).enter("$a wall of bees 3")
    shown = words(preview_rows(table.proposal("$a Wall of Bees 3")))
    assert (
        "4 + 3 burn = 7 AP" in shown
        and "open pool 4, reserve 3" in shown
        and "Will DC 13, or fatigued" in shown
    )
    assert (table.enter("$a wall of bees 3", 12).ilva.ap, table.ilva.fatigue) == (50, 1)
    assert "Wall of bees: cast 2 times today, day 1 of 90" in words(block_rows(table.state, table.ilva))


def test_a_spell_of_the_games_is_played_though_the_sheet_lacks_it():
    table = Table([ilva(), brann()], post()).fight(30, 20).enter("$a haste on ab")
    assert table.brann.has("haste") and table.ilva.ap == 120


def test_points_that_run_short_come_out_of_hp():
    table = Table(brann(hp=20, sp=5, feats=["claymore"]), post()).fight(30).enter("$a claymore; $a 3 sp")
    assert (table.brann.sp, table.brann.hp, table.post.hp) == (0, 18, 900)


def test_anyone_can_join_at_an_initiative_of_their_own_and_begin_a_fight():
    table = Table(brann()).enter(":add angry cook hp 9 ac 12", 25).enter(":add ogre 2")
    counts = dict(table.state.counts)
    assert (table.angry_cook.hp, table.state.active) == (9, "brann")
    assert [counts[id] for id in table.state.order] == sorted(counts.values(), reverse=True) and len(
        counts
    ) == 4


def test_a_likely_wipe_is_warned_of_with_a_change_that_eases_it():
    table = Table(
        [brann(level=3), ilva(level=3, spells=["magic-missile"])], {"use": "cinder-wolf", "count": 6}
    ).fight(20, 10)
    *_, last = outlooks(WorkerPool(1), as_rehearsed(table.state), lambda *_: None)
    assert last.wipe > 0.5 and last.wipe_if_eased < LIKELY
    eased = propose(table.state, last.easing.commands).after
    assert next(outlooks(WorkerPool(1), as_rehearsed(eased), lambda *_: None)).wipe < LIKELY


def test_names_conditions_and_spells_complete():
    state = Table(ilva(), "cinder-wolf").fight(30).state
    firsts = [
        words_for(each, state, "ilva")[0] for each in ("12 ci", "12b fi", "!b shak", "$a mag", ":add og")
    ]
    assert firsts == ["cinder-wolf", "fire", "shaken", "magic-missile", "ogre"]


def test_any_entry_is_read_or_refused():
    state = Table([ilva(), brann()], post(count=2)).fight(30, 20).state
    parts = [
        *"+-!$#@:abcDz0 ",
        "12",
        "3d6",
        "999999",
        "²",
        " on ",
        " fire",
        " dc",
        " sp",
        " str",
        " temp",
        "fireball",
        "post",
    ]

    @given(st.lists(st.sampled_from(parts), min_size=1, max_size=7).map("".join))
    def check(line):
        words_for(line, state, "ilva")
        try:
            commands = read_entry(line, state, "ilva", Rng(1)).commands
            assert all(isinstance(each, c.Command) for each in commands)
            assert propose(state, commands).after is not state
        except Refusal as refusal:
            assert refusal.reason

    check()

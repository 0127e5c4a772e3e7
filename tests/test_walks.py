"""Seeded random walks through fights, camp and the expedition. `--steps 1000000` makes a long run of it.

A failure names its walk and its step, and the same walk is taken every time.
"""

from contextlib import contextmanager, suppress
from itertools import count, cycle, takewhile
from random import Random

import pytest
from attrs import evolve

from content.importer.importing import own_folder
from content.loading.named_files import built_in_scenarios
from content.loading.packs import built_in_library
from content.loading.scenarios import load_scenario
from engine import Refusal, begin, step
from engine import commands as c
from engine import events as e
from engine.dice import Dice
from engine.expedition.machine import advance, carry_out
from engine.expedition.run import Answer, Sleep, Travel
from engine.expedition.tactics import RoadTactics
from engine.game.carrying import at_the_table
from engine.game.likely_deeds import likely_deed
from engine.game.outlook import as_rehearsed
from engine.game.proposals import propose
from engine.machine import apply
from engine.queries.quoting import ability_of, price_of
from engine.rules.dispatch import CREATURE_COMMANDS
from engine.schema.ground import Ground, Patch
from engine.simulation.trial import choose
from tests import scene
from tests.content.importer.blocks import MONSTERS, read_all
from tests.engine.expedition.trail import new_run
from tests.engine.ledger import audit, check_price, check_who_acts
from tests.engine.random_play import any_command, any_ruling, check
from tui.text.log import narrate
from tui.text.preview import preview_text
from tui.text.tracker import block_rows, preview_rows, reminders
from tui.text.words import price_tag

SCENARIOS, ROADS, MEDLEYS = list(built_in_scenarios()), 5, 12
RULESETS = "leybound", "anvil", "waystone"
AWKWARD = Ground(
    distance=30,
    width=15,
    ceiling=20,
    patches=(
        Patch(start=10, end=15, difficult=True, width=5),
        Patch(start=20, end=20, damage=Dice.parse("1d6"), type="fire"),
        Patch(start=-20, end=-15, cover=True, dark=True),
        Patch(start=45, end=55, fog=True),
    ),
)
MAX_IN_A_FIGHT = 20_000
"""Commands, refused ones too. A hundred rounds take far fewer."""


@pytest.fixture
def steps(request):
    return request.config.getoption("steps") // (len(SCENARIOS) + ROADS + MEDLEYS)


@contextmanager
def telling(where, command):
    try:
        yield
    except Exception as error:
        error.add_note(f"{where}: {command}")
        raise


def check_step(before, command, events, after):
    check(after)
    if not isinstance(command, c.Act | c.Pay):  # the GM's word is final
        check_who_acts(before, events)
    narrate(events, after)
    if type(command) not in CREATURE_COMMANDS:
        return
    audit(before, events, after)
    doer = before.creatures[before.active]
    # Its own deed's: a foe may strike first, and the turns that follow may have their own.
    deeds = takewhile(lambda each: not isinstance(each, e.TurnBegan), events)
    paid = next(
        (each.price for each in deeds if isinstance(each, e.Acted | e.Countered) and each.who == doer.id),
        None,
    )
    shown, quoted = preview_text(before, doer, command, ""), price_of(before, doer, command)
    assert not shown.refusal
    if paid and quoted:
        assert paid == quoted
        ability = ability_of(before, doer, command)
        if ability and not isinstance(command, c.MageStrike | c.ChargeAt):
            check_price(doer, ability, paid)
        if price_tag(paid) != "free":
            assert price_tag(paid) in next(row.text for row in shown.rows if row.label == "Price")
        assert shown.danger or not (paid.hp or paid.death_dc)


def next_command(state, dice):
    roll = dice.random()
    if roll < 0.04:
        return any_ruling(state, dice)
    if state.phase == "over":
        return c.Camp()
    if state.phase == "camp" and roll < 0.15:
        return dice.choice([c.Rest(), c.Fight(), c.Onward(), c.Refresh()])
    if state.fighting and roll < 0.4:
        return choose(state, "careful")
    return any_command(state, dice)


def walk(name, scenario, seed, most):
    """Through `step`, and beside that in place. Gives how many commands it tried."""
    dice, state = Random(f"{name} {seed}"), begin(scenario, seed).state
    working, marks, begun = state.copy(), [], 0
    for number in count():
        if not state.fighting:
            begun = number
            if number >= most:
                break
        assert number - begun < MAX_IN_A_FIGHT and state.round <= state.book.rules.last_round
        command = next_command(state, dice)
        with telling(f"{name}, seed {seed}, step {number}", command):
            result, log = step(state, command), []
            if isinstance(result, Refusal):
                with pytest.raises(Refusal):
                    apply(working, command, log)
                assert (working, log) == (state, []), "it was refused too late"
                continue
            check_step(state, command, result.events, result.state)
            assert state == working, "a step or a preview changed its argument"
            apply(working, command, log)
            assert (working, tuple(log)) == (result.state, result.events)
            if dice.random() < 0.02:
                marks.append((state, repr(state), command, result))
            state = result.state
            if marks and dice.random() < 0.01:
                # Undo is keeping the old state, so that must be as it was, and lead where it led.
                state, was, command, result = marks.pop()
                assert (repr(state), step(state, command)) == (was, result)
                working = state.copy()
    return number


@pytest.mark.parametrize("name", [*SCENARIOS, *(f"{each} on the line" for each in SCENARIOS[2:15:3])])
def test_a_walk_through_fights_and_camp(name, steps):
    scenario = load_scenario(name.removesuffix(" on the line"))
    scenario = evolve(scenario, ground=AWKWARD) if name.endswith(" on the line") else scenario
    for seed in count():
        if (steps := steps - walk(name, scenario, seed, min(steps, 300))) <= 0:
            break


@pytest.mark.parametrize("part", range(MEDLEYS))
def test_a_walk_with_every_feature_and_with_imported_monsters(part, steps, request):
    """Each part takes its share of them in turn, so a long run meets them all."""
    book, dice = built_in_library().book, Random(part)
    features, foes = cycle([*book.features][part::MEDLEYS]), cycle([*book.enemies][part::MEDLEYS])
    blocks = cycle((request.config.getoption("blocks") or [])[part::MEDLEYS] or [MONSTERS])
    for seed in count(part):
        monster = dice.choice(read_all(next(blocks)))
        monster.save(own_folder(), force=True)
        party = [{"use": id, "features": [next(features)]} for id in dice.sample([*book.heroes], 3)]
        enemies = [monster.id, {"use": next(foes), "features": [next(features)]}]
        medley = scene.scenario(party, enemies, rules={"ruleset": RULESETS[seed % 3]})
        medley = evolve(medley, ground=AWKWARD) if seed % 2 else medley
        if (steps := steps - walk(f"{party} against {enemies}", medley, seed, 0) - 1) <= 0:
            break


@pytest.mark.parametrize("name", SCENARIOS[::3])
def test_a_walk_at_a_real_table(name, steps):
    dice, state = Random(name), at_the_table(load_scenario(name), 1)
    for number in range(steps // 2):
        doer, roll = dice.choice([*state.creatures.values()]), dice.random()
        usual = [
            c.End(),
            c.End(),
            c.Delay(),
            state.fighting and likely_deed(state, doer),
            c.Fight(),
            c.Rest(),
        ]
        command = c.Camp() if roll < 0.03 else any_ruling(state, dice) if roll < 0.5 else dice.choice(usual)
        with telling(f"{name} at a real table, step {number}", command), suppress(Refusal):
            proposal = propose(state, [command or c.End()])
            while proposal.due:
                assert preview_rows(proposal)
                proposal = proposal.answered(dice.choice((1, 7, 20, proposal.due.ruled(made=roll < 0.7))))
            check(state := proposal.after)
            block_rows(state, state.creatures.get(doer.id, state.heroes[0])), reminders(state)
            assert not proposal.due and not (state.fighting and as_rehearsed(state).tracked)
        if not any(each.status == "up" for each in state.heroes):
            state = at_the_table(state.scenario, number)


def next_on_the_road(run, dice):
    roll, state = dice.random(), run.state
    if roll < 0.6:
        return RoadTactics()(run)
    if roll < 0.62:
        return dice.choice([any_ruling(state, dice), c.Camp(), c.Rest(), c.Fight(), c.Onward()])
    if roll < 0.7 or run.question:
        stop = dice.choice([*run.here.onward, dice.randrange(40)])
        ways = [Travel(stop), Answer(dice.randrange(-1, 6))]
        return Sleep(dice.random() < 0.5) if dice.random() < 0.02 else dice.choice(ways)
    return any_command(state, dice)


def check_stores(before, command, events, after):
    def noted(store):
        return sum(each.amount for each in events if isinstance(each, e.Noted) and each.name == store)

    price = before.question.options[command.option].price if isinstance(command, Answer) else 0
    assert after.coin == before.coin - price + noted("coin") >= 0
    assert after.lanterns == before.lanterns + noted("lanterns") - (command == Sleep(True)) >= 0
    assert after.state.day == before.state.day + isinstance(command, Sleep)
    assert after.nights_left == before.nights_left + noted("nights") - isinstance(command, Sleep)
    assert len(after.living) <= 4


def road(seed, most):
    dice, callings = Random(seed), list(new_run().book.callings)
    run = new_run(seed, dice.sample(callings, dice.choice((1, 3, 4, 4, 4))), "easy")
    working = run.copy()
    for number in range(most):
        if run.ending:
            return number
        command = next_on_the_road(run, dice)
        with telling(f"the expedition, seed {seed}, step {number}", command):
            result, log = advance(run, command), []
            if isinstance(result, Refusal):
                assert command != RoadTactics()(run), "there is no way on"
                with pytest.raises(Refusal):
                    carry_out(working, command, log)
                assert (working, log) == (run, []), "it was refused too late"
                continue
            check_stores(run, command, result.events, result.run)
            check_step(run.state, command, result.events, result.run.state)
            assert run == working, "a step changed its argument"
            carry_out(working, command, log)
            working.state.scenario = result.run.state.scenario  # made anew at each stop, and never equal
            assert (working, tuple(log)) == (result.run, result.events)
            run = result.run
    return most


@pytest.mark.parametrize("first", range(ROADS))
def test_a_walk_along_the_road(first, steps):
    for seed in count(first, ROADS):
        if (steps := steps - road(seed, steps)) <= 0:
            break

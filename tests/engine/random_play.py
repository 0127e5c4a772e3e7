"""Commands picked at random, and what must hold after any of them."""

from engine import commands as c
from engine.rules.creatures.conditions import FATIGUE
from engine.rules.positions.line import no_room, space_of, wings_of
from engine.rules.tracking import deeds_of
from engine.schema.composer import Recipe


def any_command(state, dice):
    """Often illegal, so that refusals are tried too."""
    book, target = state.book, dice.choice(list(state.creatures))
    if state.phase == "reaction":
        return dice.choice([c.Counter(), c.Pass(), c.Auto(), c.Guard()])
    doer = state.creatures[state.active or target]
    if state.ground and dice.random() < 0.35:
        return any_move(state, doer, target, dice)
    if dice.random() < 0.7:
        ability = dice.choice(list(doer.sheet.abilities.values()))
        return (c.Cast if ability.casting else c.Use)(ability.id, target)
    parts = book.workings, book.materials, book.scales, [None, *book.twists]
    altered = state.creatures[target].alterations
    spell = dice.choice(doer.sheet.profile.spells or ["daze"])
    return dice.choice(
        [
            c.Compose(Recipe(*(dice.choice(list(each)) for each in parts)), target),
            c.Reverse(dice.choice([each.alteration.id for each in altered] or ["harden"]), target),
            c.MageStrike(target, dice.randrange(4), "cold"),
            c.Attempt("dex", 12, dice.randrange(7)),
            c.Parley(target),
            c.Memorise(dice.choice(list(book.spells))),
            *(kind(spell) for kind in (c.Forget, c.Vigil)),
            *(
                kind()
                for kind in (c.Guard, c.Eat, c.Retreat, c.Auto, c.Charge, c.Draw, c.Meditate, c.Wait, c.Carry)
            ),
            c.Flee() if dice.random() < 0.1 else c.Auto(),
        ]
    )


def any_move(state, doer, target, dice):
    feet, height = 5 * dice.choice((-12, -6, -2, -1, 0, 1, 2, 4, 9)), dice.choice((None, None, 0, 5, 20))
    ability = dice.choice(list(doer.sheet.abilities.values()))
    deed = c.Cast if ability.casting else c.Use
    return dice.choice(
        [
            *(kind(feet, height) for kind in (c.Move, c.Move, c.Withdraw, c.Run)),
            c.Move(to=target),
            c.ChargeAt(target),
            deed(ability.id, at=doer.at + feet),
            c.InTurn((c.Move(to=target), deed(ability.id, target))),
            c.End(),
        ]
    )


def any_ruling(state, dice):
    """The GM's hand on the scales."""
    book, name = state.book, dice.choice(list(state.creatures))
    some = dice.choices(list(state.creatures), k=dice.randrange(4))
    return dice.choice(
        [
            c.Turn(name),
            c.Roll(name, (dice.choice((1, 20)),)),
            c.SetMeter(name, dice.choice(("hp", "sp", "mp", "ap")), dice.choice((0, 1, 5))),
            c.SetCondition(name, dice.choice(list(book.conditions)), dice.random() < 0.7),
            c.SetKit(name, dice.choice(("book", "pouch")), dice.random() < 0.5),
            c.Add(dice.choice(list(book.enemies)), 1, dice.random() < 0.2),
            c.Remove(name),
            *([c.Put(name, 5 * dice.randrange(-4, 14), dice.choice((0, 0, 20)))] if state.ground else []),
            c.Damage(name, dice.choice((1, 9, 99)), dice.choice((None, "fire"))),
            c.Heal(name, dice.choice((1, 9))),
            c.SetTemporaryHp(name, 5),
            c.Initiative(name, dice.randrange(30)),
            c.Expend(name, dice.randrange(4), None),
            c.Adjust(name, *dice.choice([("might", 1.5), ("hp", 9), ("level", 4), ("rank", "back")])),
            c.Goto(dice.randrange(-9, 9), dice.randrange(-9, 9)),
            c.Act(name, dice.choice([*deeds_of(state.creatures[name])]), tuple(some), dice.randrange(3)),
            c.Damage(name, 12, dice.choice((None, "slashing")), dc=14),
            c.Pay(name, dice.randrange(9), dice.choice(("sp", "mp", "ap", "mythic"))),
            c.Sap(name, dice.randrange(-4, 9), dice.choice(("str", "con", "levels")), dice.random() < 0.3),
            c.Note(name, "marked", dice.choice((None, 1, 3))),
            c.Ley(dice.choice((None, 2))),
        ]
    )


def check_places(state):
    for each in state.creatures.values():
        assert each.at % 5 == each.height % 5 == 0 and each.height >= 0, each.id
        if space_of(each):
            assert not no_room(state, each, each.at, each.height), each.id
            assert not each.height or wings_of(each), each.id


def check(state):
    for each in state.creatures.values():
        for meter in "hp", "sp", "mp", "ap":
            held, most = each.meter(meter)
            assert type(held) is int
            assert 0 <= held <= most, (each.id, meter)
        assert each.hp > 0 or each.status != "up" or each.has("disabled") or each.has("staggered")
        assert each.hp == 0 or each.status != "dead"
        assert sum(held.condition.id in FATIGUE for held in each.conditions) <= 1
        assert min((0, each.mythic_power, each.rations, *each.pools, *each.crystals)) == 0
    if state.ground and state.fighting:
        check_places(state)
    assert not state.unsettled
    assert not state.fighting or state.tracked or state.creatures[state.active].able

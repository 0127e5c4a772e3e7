"""Commands picked at random, and what must hold after any of them."""

from engine import commands as c
from engine.creatures.conditions import WEARINESS
from engine.rulebook.composer import Recipe


def any_command(state, dice):
    """Often illegal, so that refusals are tried too."""
    book, target = state.book, dice.choice(list(state.creatures))
    if state.phase == "reaction":
        return dice.choice([c.Counter(), c.Pass(), c.Auto(), c.Guard()])
    doer = state.creatures[state.active or target]
    if dice.random() < 0.7:
        ability = dice.choice(list(doer.sheet.abilities.values()))
        return (c.Cast if ability.casting else c.Use)(ability.id, target)
    parts = book.workings, book.materials, book.scales, [None, *book.twists]
    spell = dice.choice(doer.sheet.profile.spells or ["daze"])
    return dice.choice(
        [
            c.Compose(Recipe(*(dice.choice(list(each)) for each in parts)), target),
            c.Reverse("harden", target),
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


def check(state):
    for each in state.creatures.values():
        for meter in "hp", "sp", "mp", "ap":
            held, most = each.meter(meter)
            assert type(held) is int
            assert 0 <= held <= most, (each.id, meter)
        assert each.hp > 0 or each.status != "up"
        assert each.hp == 0 or each.status != "dead"
        assert sum(held.condition.id in WEARINESS for held in each.conditions) <= 1
        assert min((0, each.mythic_power, each.rations, *each.pools, *each.crystals)) == 0
    assert not state.unsettled
    assert not state.fighting or state.creatures[state.active].able

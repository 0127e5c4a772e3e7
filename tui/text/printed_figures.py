"""A sheet's figures as a stat block prints them, with its might and its templates counted in."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from engine.model.sheet import Blow, Sheet
from engine.rules.deeds.calculation import damage_shift
from engine.schema.features import Stat


def _added(sheet: Sheet, stat: Stat, blow: Blow) -> int:
    """What is added to every blow of that reach."""
    holds = {"melee": blow.melee, "ranged": not blow.melee}
    to_hit = sheet.stats.melee if blow.melee else sheet.stats.ranged
    whole = to_hit if stat == "attack" else damage_shift(sheet.stats, blow)
    return whole + sum(
        each.amount
        for each in sheet.stats.situational.get(stat, ())
        if isinstance(each.amount, int)
        and all(holds.get(test.fact) == (not test.negated) for test in each.tests)
    )


def attack_line(sheet: Sheet, blows: Sequence[Blow]) -> str:
    return blows_line(
        [
            evolve(
                each,
                bonus=each.bonus + _added(sheet, "attack", each),
                dice=each.dice and each.dice.plus(_added(sheet, "damage", each)),
            )
            for each in blows
        ]
    )


def blows_line(blows: Sequence[Blow]) -> str:
    """Blows whose figures are whole."""
    parts = []
    for (name, dice), band in groupby(blows, lambda each: (each.name, each.dice)):
        same = list(band)
        bonuses, harm = [f"{each.bonus:+}" for each in same], f" ({dice})" if dice else ""
        many = len(same) > 1 and len(set(bonuses)) == 1
        parts.append(
            f"{len(same)} {name} {bonuses[0]}{harm}" if many else f"{name} {'/'.join(bonuses)}{harm}"
        )
    return ", ".join(parts)


def printed_figures(sheet: Sheet) -> dict[str, str]:
    blow, stats = sheet.single.blows[0], sheet.stats
    dcs = [each.payload.dc for each in sheet.abilities.values() if each.payload and each.payload.save]
    dcs += [
        one.payload.dc for each in sheet.features for one in each.triggers if one.payload and one.payload.save
    ]
    return {
        "HP": str(sheet.hp),
        "AC": str(stats.full_ac),
        "attack": f"{blow.bonus + _added(sheet, 'attack', blow):+}",
        "damage": str(blow.dice and blow.dice.plus(_added(sheet, "damage", blow))),
        "saves": f"{stats.fort:+}/{stats.ref + stats.dexterity // 2:+}/{stats.will:+}",
        "DC": str(max(dcs, default=0)),
    }


def changed_figures(was: Sheet, now: Sheet) -> str:
    old, new = printed_figures(was), printed_figures(now)
    return ", ".join(f"{name} {old[name]} → {new[name]}" for name in old if old[name] != new[name])

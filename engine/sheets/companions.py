"""An animal companion or an eidolon as a sheet of its own, grown to its master's level (P9)."""

from functools import lru_cache

from engine.model.sheet import Sheet
from engine.schema.fields import Save, Size
from engine.schema.profile import Attack, Profile
from engine.sheets.build import SAVE_ATTRIBUTES, build_sheet, bulk_of


@lru_cache(maxsize=64)
def companion_sheet(master: Sheet, name: str, id: str, level: int) -> Sheet:
    """`name` is its master's."""
    book, values = master.book, master.training.values(level)
    companion, rules = book.companions[id], book.rules
    hd = max(1, min(100, companion.hd.value(values)))
    scores = {name: max(1, min(99, each.value(values))) for name, each in companion.scores.items()}
    modifiers = {name: (scores.get(name, 10) - 10) // 2 for name in master.scores}
    grown = [each for first, each in sorted(companion.sizes.items()) if first <= level]
    size: Size = grown[-1] if grown else "medium"
    bulk = bulk_of(size)
    bab, touch = int(hd * companion.base_attack), rules.base_ac + modifiers["dex"] - bulk

    def save(name: Save) -> int:
        base = rules.good_save + hd // 2 if name in companion.good else hd // 3
        return base + modifiers[SAVE_ATTRIBUTES[name]]

    attacks = tuple(
        Attack(
            name=each.name,
            count=each.count,
            bonus=bab - bulk + modifiers["str"] + each.to_hit,
            damage=(each.dice or rules.weapon).plus(each.added(modifiers["str"])),
            strength=each.strength,
        )
        for each in companion.routine
        if each.levels[0] <= level <= each.levels[1]
    )
    profile = Profile(
        name=f"{name}'s {companion.name.lower()}",
        text=companion.text,
        sprite=companion.sprite,
        kind=companion.kind,
        ally=True,
        tactics="careful",
        size=size,
        speed=companion.speed,
        fly=companion.fly,
        level=min(hd, 40),
        hd=hd,
        bab=bab,
        hp=max(hd, hd * (companion.hit_die + 1) // 2 + hd * modifiers["con"]),
        touch_ac=touch,
        ac=touch + companion.natural.value(values),
        fort=save("fort"),
        ref=save("ref"),
        will=save("will"),
        strength=scores.get("str", 10),
        dexterity=scores.get("dex", 10),
        constitution=scores.get("con", 10),
        intelligence=scores.get("int", 10),
        wisdom=scores.get("wis", 10),
        charisma=scores.get("cha", 10),
        attacks=attacks,
        features=tuple(book.features[id] for id, first in companion.features.items() if first <= level),
        feats=tuple(id for id, first in companion.feats.items() if first <= level),
    )
    return build_sheet(profile, book)

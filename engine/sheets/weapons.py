"""A creature's attacks: its full attacks, and what each weapon counts as against DR (C2, P3, P4)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from engine.dice import Dice
from engine.model.sheet import Blow, Training
from engine.names import slug
from engine.schema.book import Rulebook
from engine.schema.fields import STEP
from engine.schema.gear import Item
from engine.schema.profile import Attack, Profile
from engine.schema.rules import Rules
from engine.sheets.abilities import attack_bonus, fit_feature
from engine.sheets.shorthand import riders_of

ITERATIVE_STEP, MAX_ITERATIVES = 5, 4
PASSED_ON = ("magic", "epic")
"""What a creature's natural weapons count as, if its own DR is passed by it."""


def routines(
    profile: Profile, training: Training, items: Sequence[Item], book: Rulebook, unarmed: Dice | None = None
) -> list[tuple[Blow, ...]]:
    """The blows of each full attack that it can make. The first is its `strike`."""
    if unarmed:
        items = [*items, Item(id="", name="unarmed strike", text="", kind="weapon", damage=unarmed)]
    might, own = training.might, profile.dr_bypass.intersection(PASSED_ON)
    return [
        tuple(
            evolve(
                blow,
                bonus=blow.bonus + might.attack,
                dice=blow.dice and blow.dice.scaled(might.factor),
                reach=(blow.reach or profile.reach or STEP) if blow.melee else 0,
                range=0 if blow.melee else blow.range or _increment(blow, book.rules),
                thrown=not blow.melee
                and any(_has_word(blow.name, each) for each in book.rules.thrown_weapons),
                qualities=blow.qualities | {*own, "magic"}
                if own and "natural" in blow.qualities
                else blow.qualities,
            )
            for blow in routine
        )
        for routine in _routines(profile, training, items, book)
    ]


def _has_word(name: str, word: str) -> bool:
    words = _dashed(name)
    return f"-{word}-" in words or f"-{word}s-" in words


@lru_cache(maxsize=64)
def _dashed(name: str) -> str:
    return f"-{slug(name)}-"


def _increment(blow: Blow, rules: Rules) -> int:
    """The longest name that fits decides, so that a `composite longbow` is not taken for a `longbow`."""
    named = [word for word in rules.weapon_ranges if _has_word(blow.name, word)]
    return rules.weapon_ranges[max(named, key=len)] if named else rules.usual_range


def qualities_in(name: str, enhancement: int, rules: Rules) -> frozenset[str]:
    """What a weapon counts as, by its enhancement and a name such as `+3 cold iron longsword`."""
    if written := re.match(r"\W*?\+(\d)\b", name):
        enhancement = max(enhancement, int(written[1]))
    named = [each for word, each in rules.weapon_words.items() if _has_word(name, word)]
    return frozenset({"magic"} if enhancement > 0 else ()).union(
        *named, *rules.enhancements[: max(0, enhancement)]
    )


def all_qualities(rules: Rules) -> list[str]:
    return sorted(frozenset[str]().union(*rules.weapon_words.values(), *rules.enhancements))


def qualities_named(words: str, rules: Rules) -> frozenset[str]:
    """Those of a weapon so called, and those that the words name outright, as `magic slashing` does."""
    return qualities_in(words, 0, rules).union(
        each for each in all_qualities(rules) if _has_word(words, each)
    )


def _routines(
    profile: Profile, training: Training, items: Sequence[Item], book: Rulebook
) -> list[tuple[Blow, ...]]:
    rules = book.rules
    weapons = [item for item in items if item.kind == "weapon"]
    bow = next((item for item in weapons if item.ranged), None)
    shots = [_iterated(_weapon_blow(bow, training, rules), training, rules)] if bow else []
    if profile.attacks:
        listed: dict[tuple[bool, int], tuple[Blow, ...]] = {}
        for line in profile.attacks:
            key = line.ranged, line.routine
            listed[key] = listed.get(key, ()) + (_listed_blow(line, training, book),) * line.count
        return [listed[key] for key in sorted(listed)] + ([] if max(listed)[0] else shots)
    blow = _weapon_blow(next((item for item in weapons if not item.ranged), None), training, rules)
    return [_iterated(evolve(blow, dice=profile.damage or blow.dice), training, rules), *shots]


def _iterated(blow: Blow, training: Training, rules: Rules) -> tuple[Blow, ...]:
    count = min(MAX_ITERATIVES, 1 + max(0, training.base_attack - 1) // ITERATIVE_STEP) if rules.anvil else 1
    return tuple(evolve(blow, bonus=blow.bonus - ITERATIVE_STEP * number) for number in range(count))


def _weapon_blow(weapon: Item | None, training: Training, rules: Rules) -> Blow:
    weapon = weapon or Item(id="", name="strike", text="", kind="weapon", damage=rules.weapon)
    assert weapon.damage is not None
    modifiers = training.modifiers
    nimble = weapon.ranged or (weapon.finesse and modifiers["dex"] > modifiers["str"])
    dice = weapon.damage.more_dice(
        1 if rules.anvil else 1 + training.base_attack // rules.base_attack_per_die
    )
    force = 0 if weapon.ranged else modifiers["dex" if nimble and not rules.anvil else "str"]
    share = (1.0 if weapon.strength is None else weapon.strength) if rules.anvil else 1.0
    if weapon.strength is not None and rules.anvil:
        force = min(modifiers["str"], 0) or int(modifiers["str"] * share)
    return Blow(
        name=weapon.name.lower(),
        bonus=attack_bonus(training, "dex" if nimble else "str", weapon.enhancement),
        dice=dice.plus(weapon.enhancement + force),
        melee=not weapon.ranged,
        reach=weapon.reach or 0,
        range=weapon.range or 0,
        strength=share,
        critical=weapon.critical,
        multiplier=weapon.multiplier,
        qualities=weapon.qualities | qualities_in(weapon.name, weapon.enhancement, rules),
    )


def _listed_blow(line: Attack, training: Training, book: Rulebook) -> Blow:
    return Blow(
        name=line.name,
        bonus=attack_bonus(training, "dex" if line.ranged else "str") if line.bonus is None else line.bonus,
        dice=line.damage,
        melee=not line.ranged,
        reach=line.reach or 0,
        range=line.range or 0,
        touch=line.touch,
        critical=line.critical,
        multiplier=line.multiplier,
        qualities=line.qualities | qualities_in(line.name, 0, book.rules),
        energy=line.energy,
        riders=fit_feature(riders_of(line), training, book, ()).triggers,
        strength=line.strength,
    )

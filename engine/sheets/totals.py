"""Adding features up. Bonuses stack as Pathfinder's do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from engine.model.sheet import FittedFeature, FittedTrigger, Totals
from engine.schema.features import CHARGES, FLAGS, BonusType, Feature, Modifier, Moment, Stat
from engine.schema.fields import STEP, at_level

STACKING: tuple[BonusType, ...] = ("untyped", "dodge", "circumstance")
BEST_ONLY: tuple[Stat, ...] = (
    "armour",
    "dr",
    "sr",
    "miss",
    "blur",
    "resist",
    "evasion",
    "images",
    "surge",
    "casting-dc",
    "spell-failure",
    "spell-miss",
    "extra-attacks",
    "fly",
)
NEVER_TOTALLED: tuple[Stat, ...] = ("damage-taken", "extra-damage", "dc", "threat", *FLAGS)
RARE: tuple[Stat, ...] = (
    "con", "int", "wis", "cha", "hp", "cmb", "cmd", "confirm", "extra-attacks", "evasion", "images", "surge",
    "penetration", "concentration", "casting-dc", "spell-failure", "spell-miss", "speed", "fly", "reach",
    "sp-cost", "mp-cost", "spell-cost", "unburnt", "safe-overcasts",
)  # fmt: skip
IN_FEET = frozenset(("speed", "fly", "reach"))
"""Less than a whole step of these counts for nothing."""
NOT_AGAINST_TOUCH: Mapping[BonusType, Stat] = {"armour": "armour", "shield": "natural", "natural": "natural"}
WITHIN_A_DEED: tuple[Moment, ...] = (
    "hit",
    "miss",
    "struck",
    "damaged",
    "exposed",
    "grapples",
    "wounds",
    "dodges",
)
SAVES: tuple[Stat, ...] = ("fort", "ref", "will")


def counted(stat: str, amounts: Iterable[tuple[Modifier, int]]) -> list[tuple[Modifier, int]]:
    """Those that count: every penalty, every bonus of a type that stacks, and the best of each other type."""
    found: list[tuple[Modifier, int]] = []
    best: dict[str, tuple[Modifier, int]] = {}
    for modifier, amount in amounts:
        type = "any" if stat in BEST_ONLY else modifier.type
        if amount < 0 or type in STACKING:
            found.append((modifier, amount))
        elif type not in best or amount > best[type][1]:
            best[type] = modifier, amount
    return [*found, *best.values()]


def fixed(modifiers: Iterable[Modifier]) -> list[tuple[Modifier, int]]:
    return [(each, each.amount) for each in modifiers if isinstance(each.amount, int)]


def plain_modifiers(feature: Feature, level: int, charges: int = 0) -> Iterator[Modifier]:
    """Each with its source and its amount at this level, and under the stat that the rules read."""
    for modifier in feature.modifiers:
        if modifier.by_level:
            modifier = evolve(modifier, amount=at_level(modifier.by_level, level), by_level=())
        elif modifier.amount == CHARGES:
            modifier = evolve(modifier, amount=charges)
        stat = NOT_AGAINST_TOUCH.get(modifier.type, "ac") if modifier.stat == "ac" else modifier.stat
        for each in SAVES if stat == "saves" else (stat,):
            yield _shared(evolve(modifier, stat=each, source=modifier.source or feature.name.lower()))


@lru_cache(maxsize=4096)
def _shared(modifier: Modifier) -> Modifier:
    """Equal modifiers are mostly one object, which makes them quick to compare."""
    return modifier


def add_up(
    base: Mapping[str, int], features: Sequence[FittedFeature], auras: Sequence[Modifier] = ()
) -> Totals:
    """`auras` are the modifiers of others that cover this creature."""
    modifiers = [each for feature in features for each in feature.modifiers]
    always: defaultdict[str, tuple[Modifier, ...]] = defaultdict(tuple)
    situational: defaultdict[str, tuple[Modifier, ...]] = defaultdict(tuple)
    for each in *(each for each in modifiers if each.covers in ("self", "side")), *auras:
        (always if each.always and each.stat not in NEVER_TOTALLED else situational)[each.stat] += (each,)
    triggers: defaultdict[Moment, tuple[FittedTrigger, ...]] = defaultdict(tuple)
    for fitted in (each for feature in features for each in feature.triggers):
        triggers[fitted.trigger.when] += (fitted,)

    def total(stat: Stat, of: str = "") -> int:
        held = [each for each in always[stat] if not of or of in each.of] if stat in always else ()
        return base.get(stat, 0) + (sum(amount for _, amount in counted(stat, fixed(held))) if held else 0)

    def words(stat: Stat) -> list[str]:
        return [word for each in always.get(stat, ()) for word in each.of]

    rare: dict[str, int] = {
        stat: amount for stat in RARE if (stat in always or stat in base) and (amount := total(stat))
    }
    for stat in IN_FEET & rare.keys():
        rare[stat] = int(rare[stat] / STEP) * STEP
    dodge = sum(amount for each, amount in fixed(always.get("ac", ())) if each.type == "dodge")
    weighed = [each for some in situational.values() for each in some]
    tested = [each.trigger for moment in WITHIN_A_DEED for each in triggers.get(moment, ())]
    tests = [each.tests for each in weighed] + [each.tests for each in tested]
    return Totals(
        ac=total("ac"),
        armour=total("armour"),
        natural=total("natural"),
        attack=total("attack"),
        damage=total("damage"),
        fort=total("fort") + rare.get("con", 0) // 2,
        ref=total("ref"),
        will=total("will") + rare.get("wis", 0) // 2,
        checks=total("checks"),
        initiative=total("initiative"),
        strength=total("str"),
        dexterity=total("dex"),
        dr=total("dr"),
        sr=total("sr"),
        miss=total("miss"),
        blur=total("blur"),
        resist={type: total("resist", type) for type in words("resist")},
        immune=frozenset(words("immune")),
        vulnerable=frozenset(words("vulnerable")),
        stops=frozenset(words("stops")),
        can=frozenset(words("can")),
        keywords=frozenset(words("keywords")),
        qualities=frozenset(words("qualities")),
        rare=rare | {"dodge": dodge} if dodge else rare,
        always=dict(always),
        situational=dict(situational),
        auras=tuple(each for each in modifiers if each.covers != "self"),
        triggers=dict(triggers),
        grants=tuple(id for feature in features for id in feature.grants),
        facts=frozenset(
            [fact for some in tests for test in some for fact in (test.fact, test.versus) if fact]
            + [each.amount for each in weighed if isinstance(each.amount, str)]
        ),
    )

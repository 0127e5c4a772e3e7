"""Features: whatever makes a creature different, as modifiers, triggers and grants."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.errors import RuleError
from engine.schema.deeds import Feat
from engine.schema.effects import Damage, Effects
from engine.schema.facts import Tests
from engine.schema.fields import (
    Amount,
    AtMost,
    Bonus,
    ByLevel,
    ClassId,
    DamageType,
    Factor,
    FeatId,
    Feet,
    Few,
    Immunity,
    Length,
    Name,
    Ref,
    Save,
    Tag,
)
from engine.schema.formula import Formula

Stat = Literal[
    "ac", "armour", "natural", "attack", "damage", "extra-damage", "fort", "ref", "will", "saves", "checks",
    "initiative", "str", "dex", "dr", "sr", "miss", "blur", "resist", "damage-taken", "immune", "vulnerable",
    "stops", "deathless", "con", "int", "wis", "cha", "hp", "cmb", "cmd", "confirm", "extra-attacks",
    "evasion", "images", "surge", "penetration", "concentration", "casting-dc", "spell-failure", "spell-miss",
    "keywords", "qualities", "ferocity", "destroyed", "catches", "reroll-miss", "sanctuary", "confused",
    "dominated", "speed", "fly", "reach", "can", "ignores-dr", "dc", "threat", "spreads", "rebounds",
    "sp-cost", "mp-cost", "spell-cost", "unburnt", "safe-overcasts",
]  # fmt: skip
BonusType = Literal[
    "untyped", "alchemical", "alteration", "armour", "circumstance", "competence", "deflection", "dodge",
    "enhancement", "insight", "luck", "morale", "natural", "profane", "racial", "resistance", "sacred",
    "shield", "size", "favoured",
]  # fmt: skip
Moment = Literal[
    "fight-start", "turn-start", "turn-end", "hit", "miss", "struck", "damaged", "exposed", "hurt", "falls",
    "dies", "leaves", "kills", "ally-falls", "foe-falls", "foe-turn-start", "grapples", "wounds", "pounces",
    "casts",
    "acts", "overcasts", "strains", "tires", "guards", "dodges", "rebounds", "retreats",
]  # fmt: skip
Limit = Literal["once-a-round", "once-a-fight", "once-a-day", "once", "once-a-foe", "until-saved"]
Stop = Literal[
    "actions", "moving", "sprinting", "words", "gestures", "full-attacks", "dodging", "dexterity", "standing",
    "fighting", "reaching", "attacks", "full-speed", "opportunities",
]  # fmt: skip
Knack = Literal[
    "pounce", "flyby", "spring-attack", "shot-on-the-run", "combat-reflexes", "run", "precise-shot",
    "far-shot", "pass-through", "flee", "drift", "spellstrike", "blood-magic", "blood-reserve",
    "dead-casting", "either-meter",
]  # fmt: skip
"""What a creature `can` do that others can't."""
Whom = Literal["self", "other", "allies", "side", "foes", "held"]
Quantity = int | str
"""A number, the name of a number fact, or `CHARGES`."""
CHARGES = "charges"
"""As an amount: the charges that the condition has left."""

FLAGS: tuple[Stat, ...] = (
    "deathless", "ferocity", "destroyed", "catches", "reroll-miss", "sanctuary", "confused", "dominated",
    "ignores-dr", "spreads", "rebounds",
)  # fmt: skip
"""Stats that hold or don't, and have no amount."""
LISTS: Mapping[Stat, str] = {
    "resist": "damage types",
    "vulnerable": "damage types",
    "immune": "immunities",
    "stops": "stops",
    "can": "knacks",
    "keywords": "keywords",
    "qualities": "weapon qualities",
}
"""The stats that take `of`, and where its words are listed."""
UNTESTED: tuple[Stat, ...] = (
    "checks", "initiative", "str", "dex", "con", "int", "wis", "cha", "hp", "immune", "vulnerable", "stops",
    "keywords", "qualities", "extra-attacks", "surge", "concentration", "casting-dc", "spell-failure",
    "speed", "fly", "reach", "can", "sp-cost", "mp-cost", "spell-cost", "unburnt", "safe-overcasts",
)  # fmt: skip
"""Stats that are read outside any deed, where there is nothing to test."""
AT_THE_OTHER: tuple[Moment, ...] = (
    "hit",
    "miss",
    "struck",
    "foe-turn-start",
    "grapples",
    "wounds",
    "pounces",
    "dodges",
)


@frozen(kw_only=True, cache_hash=True)
class Modifier:
    """A change to one stat, for as long as the feature is held and every test holds."""

    stat: Stat
    amount: Quantity = 0
    by_level: ByLevel = ()
    """In place of `amount`: by a condition's caster level, or else by the bearer's level."""
    by: Formula | None = None
    times: Factor = 1.0
    of: tuple[str, ...] = ()
    type: BonusType = "untyped"
    covers: Literal["self", "allies", "side", "foes"] = "self"
    radius: Feet | None = None
    """How far it covers others on the line, if not the rules' `aura_radius`."""
    tests: Tests = field(default=(), metadata={"key": "if"})
    source: Name = ""
    """What previews and the log call it: the feature's name, unless this is given."""

    def __attrs_post_init__(self) -> None:
        stat = self.stat
        if bool(self.of) != (stat in LISTS):
            raise RuleError("of", f"is needed by {', '.join(LISTS)}, and by no other stat")
        if (
            self.times != 1
            and stat != "damage-taken"
            and (isinstance(self.amount, int) or self.amount == CHARGES)
        ):
            raise RuleError("times", "is only for damage-taken, and for an amount that is a fact")
        if self.amount and stat != "resist" and stat in ("damage-taken", *LISTS, *FLAGS):
            raise RuleError("amount", f"means nothing to {stat}")
        if stat in UNTESTED and (self.tests or not (self.always or self.amount == CHARGES)):
            raise RuleError("if", f"{stat} can't depend on a test or a fact; give it through a condition")

    @property
    def always(self) -> bool:
        return not self.tests and isinstance(self.amount, int)


@frozen(kw_only=True)
class Trigger:
    """At a moment, if every test holds: `effects` land on the `target`, and the bearer uses the feats."""

    when: Moment
    tests: Tests = field(default=(), metadata={"key": "if"})
    target: Whom | None = None
    radius: Feet | None = None
    """How far an aura or a burst reaches on the line, if not the rules' `aura_radius`."""
    save: Save | None = None
    dc: Few | None = None
    dc_by: Formula | None = None
    tags: tuple[Tag, ...] = ()
    effects: Effects = ()
    feats: Annotated[tuple[FeatId, ...], AtMost(10)] = ()
    actions: Annotated[tuple[Feat, ...], AtMost(10)] = ()
    """More feats, written in place."""
    free: bool = False
    """The feats cost nothing, need no check, and don't need the bearer to be able to act."""
    limit: Limit | None = None
    name: Name = ""
    text: Name = ""
    quiet: bool = False
    """The log tells only what comes of it. After a hit it is part of that hit, and shares its DR."""

    def __attrs_post_init__(self) -> None:
        if not self.effects and not self.feats and not self.actions:
            raise RuleError("effects", "a trigger needs effects or feats")

    @property
    def lands_on(self) -> Whom:
        return self.target or ("other" if self.when in AT_THE_OTHER else "self")


@frozen(kw_only=True)
class Feature:
    id: str
    name: Name
    text: str = ""
    modifiers: Annotated[tuple[Modifier, ...], AtMost(50)] = ()
    triggers: Annotated[tuple[Trigger, ...], AtMost(20)] = ()
    grants: tuple[FeatId, ...] = ()
    actions: Annotated[tuple[Feat, ...], AtMost(10)] = ()
    """Granted feats that are written in place, so that the feature's parameters reach them."""
    differs: str = ""
    """How it differs from the printed ability of its name."""
    radius: Feet | None = None
    cone: Length | None = None
    line: Length | None = None
    range: Feet | None = None
    """These four are for its auras, triggers and actions that don't give their own."""
    classes: tuple[ClassId, ...] = ()
    level: Few = 0
    """The level that it works at. With 0, its bearer's in those `classes`, or else its bearer's own."""
    from_level: Few = 0
    counted: bool = False
    """A real sheet has it in its figures, so a class doesn't give it to an entry that lists its attacks."""
    slot: str = ""
    """A word for a choice. A class doesn't give its usual one to an entry that lists another."""
    companion: Annotated[str, Ref("companions")] | None = None


Features = Annotated[tuple[Feature, ...], AtMost(50)]


@frozen(kw_only=True)
class Stats:
    """A short way to write modifiers. `engine/sheets/shorthand.py` spells it out."""

    ac: Bonus = 0
    """Counts against touch attacks, as `armour` and `natural` do not."""
    armour: Bonus = 0
    natural: Bonus = 0
    ac_melee: Bonus = 0
    ac_ranged: Bonus = 0
    attack: Bonus = 0
    melee: Bonus = 0
    damage: Bonus = 0
    fort: Bonus = 0
    ref: Bonus = 0
    will: Bonus = 0
    saves: Bonus = 0
    death_save: Bonus = 0
    checks: Bonus = 0
    initiative: Bonus = 0
    strength: Bonus = field(default=0, metadata={"key": "str"})
    dexterity: Bonus = field(default=0, metadata={"key": "dex"})
    dr: Amount = 0
    sr: Few = 0
    miss: Few = 0
    """Percent of its own attacks that go astray."""
    blur: Few = 0
    """Percent of attacks on it that go astray."""
    resist: Mapping[DamageType, Amount] = field(factory=dict)
    immune: frozenset[Immunity] = frozenset()
    vulnerable: frozenset[DamageType] = frozenset()
    edge: tuple[Damage, ...] = ()
    """Added to every weapon hit."""
    stops: frozenset[Stop] = frozenset()
    type: BonusType = "untyped"
    """Of all its bonuses."""


@frozen(kw_only=True, eq=False)
class Attachment:
    """A feature that a creature can gain and lose: a condition, an alteration, a trait or an item."""

    id: str
    name: Name
    text: str
    stats: Stats = Stats()
    modifiers: Annotated[tuple[Modifier, ...], AtMost(50)] = ()
    triggers: Annotated[tuple[Trigger, ...], AtMost(20)] = ()
    grants: tuple[FeatId, ...] = ()
    features: Features = ()

"""The one vocabulary of effects that feats, spells, items, improvised magic and triggers share."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.errors import RuleError
from engine.schema.facts import Tests
from engine.schema.fields import (
    AlterationId,
    Amount,
    AtMost,
    Attribute,
    Bonus,
    ConditionId,
    DamageType,
    EnemyId,
    FeatId,
    Few,
    Kind,
    Length,
    Manoeuvre,
    Meter,
    Name,
    Save,
    Share,
    Some,
    Tag,
    TraitId,
)
from engine.schema.formula import Formula


@frozen(kw_only=True, eq=False, repr=False)
class BaseEffect(ByFields):
    """`on = "self"` turns it on the doer. The other fields narrow whom it touches."""

    on: Literal["target", "self"] = "target"
    despite_save: bool = False
    if_saved: bool = False
    """It lands only on a target that makes the save."""
    tests: Tests = field(default=(), metadata={"key": "if"})
    """Of the doer, with the target as the `other`."""
    max_level: Few | None = None
    max_hp: Amount | None = None
    kinds: tuple[Kind, ...] = ()
    against: tuple[ConditionId, ...] = ()

    @property
    def needs_an_opening(self) -> bool:
        """It is a bonus against a foe in some plight, so it is no news when it doesn't land."""
        return bool(self.against) or any(test.fact == "flanked" for test in self.tests)


@frozen(kw_only=True, eq=False, repr=False)
class Growing(BaseEffect):
    """With `per_levels`, the dice are rolled once for each so many whole levels: 1 to `most` times."""

    dice: Dice
    per_levels: Few = 0
    from_level: Few = 0
    """The level at which the first dice come, where that is not `per_levels`."""
    most: Some = 20
    add_level: Few = 0
    """One more for each level, up to this."""
    plus: Formula | None = None

    def dice_at(self, level: int) -> Dice:
        more = (level - (self.from_level or self.per_levels)) // self.per_levels if self.per_levels else 0
        return self.dice.times(min(self.most, 1 + max(0, more))).plus(min(level, self.add_level))


@frozen(kw_only=True, eq=False, repr=False)
class Damage(Growing):
    type: DamageType
    half: bool = True
    leech: Share = 0.0
    temporary: bool = False
    """What it leeches comes as temporary HP."""
    pierce: bool = False
    like: Name = ""
    """Adds the damage of the doer's attack of this name, or of its `melee` or `ranged` one."""
    dice_only: bool = False
    """Of that attack, only the dice."""


@frozen(kw_only=True, eq=False, repr=False)
class Heal(BaseEffect):
    """V7's healing, with `extra` HP on top, and the doer's level up to `add_level`."""

    extra: Dice = Dice()
    add_level: Few = 0
    printed: Growing | None = None
    """What it heals instead at a Pathfinder table (P1)."""


@frozen(kw_only=True, eq=False, repr=False)
class Inflict(BaseEffect):
    """Gives a condition, good or bad. `rounds` replaces the condition's own count of its bearer's turns.

    `lasts`, `per_level` and `until` give a printed duration (P5), in place of the condition's own endings.
    """

    condition: ConditionId
    rounds: Some | None = None
    lasts: Dice | None = None
    per_level: Amount = 0
    """Rounds for each caster level."""
    lasts_by: Formula | None = None
    sustained: bool = False
    """It lasts while its bearer spends another of the deed's uses as each of its turns begins."""
    until: Literal["ended", "attack"] | None = None
    """Something has to end it; or it ends with its bearer's first attack roll or other deed against a foe."""
    shake: Save | None = None
    """With a printed duration: the save that ends it early, after each of its bearer's turns."""
    charges: Growing | None = None
    each_turn: "Effects" = ()
    """In place of the condition's own."""
    level: Few = 0
    """The caster level, if not the doer's."""

    @property
    def printed(self) -> bool:
        return bool(self.lasts or self.per_level or self.until or self.lasts_by or self.sustained)


@frozen(kw_only=True, eq=False, repr=False)
class Cure(BaseEffect):
    """Ends these conditions, and the conditions and afflictions that have one of these tags."""

    conditions: tuple[ConditionId, ...] = ()
    tags: tuple[Tag, ...] = ()


@frozen(kw_only=True, eq=False, repr=False)
class Dispel(BaseEffect):
    """Strips every boon or, with `spells`, so many by one caster level check."""

    spells: Growing | None = None


@frozen(kw_only=True, eq=False, repr=False)
class Check(BaseEffect):
    """More effects behind a roll of their own: a save, a manoeuvre against CMD, or a percent chance."""

    save: Save | None = None
    dc: Few | None = None
    manoeuvre: Manoeuvre | None = None
    bonus: Bonus = 0
    cmb: Bonus | None = None
    """In place of the doer's. With `add_level`, the caster level is added to it."""
    add_level: bool = False
    percent: Some | None = None
    tags: tuple[Tag, ...] = ()
    effects: "Effects"

    def __attrs_post_init__(self) -> None:
        if sum(each is not None for each in (self.save, self.manoeuvre, self.percent)) != 1:
            raise RuleError("save", "a check needs exactly one of save, manoeuvre and percent")


@frozen(kw_only=True, eq=False, repr=False)
class Affliction(BaseEffect):
    """A poison, a disease or a curse (P6). Each failed save brings its effects."""

    name: Name
    tags: tuple[Tag, ...] = ()
    save: Save = "fort"
    dc: Few | None = None
    onset: bool = False
    """The first failed save only begins it."""
    every: Literal["round", "minute", "hour", "day"] = "round"
    times: Some | None = None
    cure: Few = 1
    """How many saves in a row end it. With 0, none do."""
    effects: "Effects"


@frozen(kw_only=True, eq=False, repr=False)
class AbilityDamage(Growing):
    ability: Attribute
    drain: bool = False
    """It does not heal by itself."""
    kills: bool = False
    """At a score of 0 the target dies, as it always does for CON."""
    floor: bool = False
    """It leaves a score of at least 1."""


@frozen(kw_only=True, eq=False, repr=False)
class EnergyDrain(BaseEffect):
    """Negative levels, twice as many on a critical. The doer gains `feeds` temporary HP for each."""

    dice: Dice = Dice(flat=1)
    feeds: Few = 0
    dc: Few = 0
    """Of the save that sheds each after a night. With 0 they fade by themselves."""


@frozen(kw_only=True, eq=False, repr=False)
class Restoration(BaseEffect):
    """Heals `dice` of the worst ability damage, or with none, all of it."""

    dice: Dice | None = None
    drain: bool = False
    levels: Few = 0


@frozen(kw_only=True, eq=False, repr=False)
class TemporaryHp(Growing):
    pass


@frozen(kw_only=True, eq=False, repr=False)
class Hold(BaseEffect):
    """Takes hold of the target. It must be renewed each turn, unless it is `lasting`."""

    condition: ConditionId
    holder: ConditionId | None = None
    """What the doer has meanwhile."""
    lasting: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Escape(BaseEffect):
    """A try at breaking whatever holds the target."""


@frozen(kw_only=True, eq=False, repr=False)
class Split(BaseEffect):
    """The target becomes two, each with half its HP."""


@frozen(kw_only=True, eq=False, repr=False)
class Move(BaseEffect):
    """To a rank. On the line `front` is a pull and the others a push. `away` and `closer` change no rank."""

    to: Literal["other", "front", "back", "away", "closer"] = "other"
    feet: Length = 10


@frozen(kw_only=True, eq=False, repr=False)
class Alter(BaseEffect):
    alteration: AlterationId


@frozen(kw_only=True, eq=False, repr=False)
class Drain(BaseEffect):
    meter: Literal["sp", "mp", "ap"]
    dice: Dice
    feeds: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Restore(BaseEffect):
    meter: Meter
    dice: Dice


@frozen(kw_only=True, eq=False, repr=False)
class Summon(BaseEffect):
    creature: EnemyId
    count: Some = 1


@frozen(kw_only=True, eq=False, repr=False)
class Slay(BaseEffect):
    """A death effect (D2) or, if it is `ordinary`, a death that revival can undo."""

    ordinary: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Revive(BaseEffect):
    """Ordinary revival, with this share of full health. It cannot undo a death effect."""

    share: Share = 0.5


@frozen(kw_only=True, eq=False, repr=False)
class Transform(BaseEffect):
    """Uses a condition up, and may leave another in its place."""

    condition: ConditionId
    into: ConditionId | None = None
    text: Name


@frozen(kw_only=True, eq=False, repr=False)
class Mark(BaseEffect):
    """Sets or clears a silent flag, which features can test. Every mark is cleared when a fight begins."""

    mark: Name
    clear: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Grow(BaseEffect):
    """Adds feats and traits to the target's sheet, for good. `text` tells of it."""

    feats: tuple[FeatId, ...] = ()
    traits: tuple[TraitId, ...] = ()
    text: str


@frozen(kw_only=True, eq=False, repr=False)
class Cover(BaseEffect):
    """Where the house rules have worked ground: whoever stands in the target's rank has this condition."""

    condition: ConditionId


@frozen(kw_only=True, eq=False, repr=False)
class Exert(BaseEffect):
    """Empties a meter into the charges of a condition, which ends with its bearer's next attack."""

    meter: Literal["sp", "mp"]
    condition: ConditionId


@frozen(kw_only=True, eq=False, repr=False)
class Intercept(BaseEffect):
    """Where intents bind: what is meant for the target alone is now meant for the doer."""


Effect = (
    Damage | Heal | Inflict | Cure | Dispel | Move | Alter | Drain | Restore | Summon | Slay | Revive
    | Transform | Mark | Grow | Check | Affliction | AbilityDamage | EnergyDrain | Restoration | TemporaryHp
    | Hold | Escape | Split | Cover | Exert | Intercept
)  # fmt: skip
Effects = Annotated[tuple[Effect, ...], AtMost(20)]

EFFECTS: dict[str, type[Effect]] = {
    "damage": Damage,
    "heal": Heal,
    "condition": Inflict,
    "cure": Cure,
    "dispel": Dispel,
    "move": Move,
    "alter": Alter,
    "drain": Drain,
    "restore": Restore,
    "summon": Summon,
    "slay": Slay,
    "revive": Revive,
    "transform": Transform,
    "mark": Mark,
    "grow": Grow,
    "check": Check,
    "affliction": Affliction,
    "ability-damage": AbilityDamage,
    "energy-drain": EnergyDrain,
    "restoration": Restoration,
    "temporary-hp": TemporaryHp,
    "hold": Hold,
    "escape": Escape,
    "split": Split,
    "cover": Cover,
    "exert": Exert,
    "intercept": Intercept,
}


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Each effect, and after a check or an affliction, those within it."""
    for effect in effects:
        yield effect
        if isinstance(effect, Check | Affliction):
            yield from flattened(effect.effects)

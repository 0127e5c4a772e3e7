"""Feats and spells as content describes them, before they are fitted to a creature."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.dice import Dice
from engine.errors import RuleError
from engine.schema.effects import Damage, Effects, Growing, Heal, Restore
from engine.schema.facts import Tests
from engine.schema.fields import (
    Aim,
    Area,
    AtMost,
    Between,
    Bonus,
    ByLevel,
    ClassId,
    Few,
    Length,
    Name,
    Save,
    Some,
    Tag,
)
from engine.schema.formula import Formula
from engine.schema.ground import Laying, Range
from engine.schema.rules import Rules

SpellLevel = Annotated[int, Between(0, 9)]
FeatKind = Literal["minor", "major", "micro", "macro", "item", "trigger"]


Levels = tuple[Some, Some]
"""The first and the last level at which something is had."""


@frozen(kw_only=True)
class Swing:
    """One line of a routine: a natural attack or, with no `dice`, its doer's first weapon again."""

    name: Name = "attack"
    count: Annotated[int, Between(1, 10)] = 1
    dice: Dice | None = None
    to_hit: Bonus = 0
    strength: Annotated[float, Between(0, 2)] = field(default=1.0, metadata={"key": "str_share"})
    levels: Levels = (1, 100)

    def added(self, strength: int) -> int:
        """Its share of a STR bonus, or the whole of a penalty."""
        return int(strength * self.strength) if strength > 0 else strength


@frozen(kw_only=True)
class Deed:
    id: str
    name: Name
    text: str = ""
    aim: Aim = "foe"
    area: Area = "one"
    reach: Literal["melee", "ranged"] | None = None
    attack: Literal["weapon", "touch"] | None = None
    to_hit: Bonus = 0
    weapon_dice: Annotated[int, Between(1, 10)] = 1
    blows: Annotated[int, Between(1, 10)] = 1
    blows_by_level: ByLevel = ()
    bonus: Bonus | None = None
    dice: Dice | None = None
    """These two replace the doer's own attack bonus and weapon damage."""
    requires: Tests = ()
    """Of the doer, with the target as the `other`."""
    hd_pool: Growing | None = None
    """How many Hit Dice of creatures it can affect, the weakest first."""
    save: Save | None = None
    dc: Few | None = None
    tags: tuple[Tag, ...] = ()
    effects: Effects = ()
    swift: bool = False
    omen: str = ""
    recharge: Few = 0
    recharge_dice: Dice | None = None
    """In how many rounds it is ready again, where that is rolled."""
    waits_with: str = ""
    """A word for the deeds that share one wait, as a dragon's two breaths do."""
    uses: Some | None = None
    uses_by: Formula | None = None
    dc_by: Formula | None = None
    to_hit_by: Formula | None = None
    draws_on: str = ""
    """A word for the deeds that share their uses, as a monk's do its ki."""
    spends: Some = 1
    action: Literal["free", "move"] | None = None
    """For a `swift` deed, what it takes in place of the swift action. A free one is done once a round."""
    differs: str = ""
    """How it differs from the printed one of its name."""

    # On the line (G7 to G9)
    range: Range | None = None
    burst: Length | None = None
    cone: Length | None = None
    line: Length | None = None
    among: Length | None = None
    """It picks out those of one side who are within so many feet of its target."""
    tramples: bool = False
    """The doer runs over its target, and over all foes on the way."""
    whole_turn: bool = False
    teleports: bool = False
    lays: Laying | None = None
    needs_ground: bool = False
    """It does nothing in ranks."""

    def __attrs_post_init__(self) -> None:
        shapes = [each for each in ("burst", "cone", "line", "among", "tramples") if getattr(self, each)]
        if len(shapes) > 1:
            raise RuleError(shapes[1], f"an area has one shape, and this has {shapes[0]} too")
        if shapes and self.area == "one":
            raise RuleError("area", f'a {shapes[0]} needs "rank" or "side" too, for a fight in ranks')

    @property
    def keeps_hold(self) -> bool:
        """Any other deed lets go of whoever the doer is holding."""
        return any(test.fact == "held" and not test.negated for test in self.requires)

    @property
    def heals(self) -> bool:
        return any(
            isinstance(each, Heal | Restore) or (isinstance(each, Damage) and each.leech)
            for each in self.effects
        )


@frozen(kw_only=True)
class Feat(Deed):
    """An `item` is paid for by using the thing up; a `trigger` fires by itself."""

    kind: FeatKind
    cost: Few = 0
    check: bool = False
    known_as: Name = ""
    """The id that it is used by. At a Pathfinder table it also takes the place of the feat with that id."""
    full: bool = False
    """It is made with every attack of a full attack, and `extra_attacks` more."""
    extra_attacks: Few = 0
    routine: Annotated[tuple[Swing, ...], AtMost(20)] = ()
    """Its attacks, in place of the doer's usual ones."""
    levels: Levels = (1, 100)
    damage: Bonus = 0
    per_bab: Few = 0
    """`to_hit`, `damage` and its conditions' charges count once more for each so much base attack."""
    cleaves: Few = 0
    """How many more foes it goes on to, for as long as it hits."""
    charge: bool = False
    """It is the attack that ends its charges, and can be made in no other way."""

    @property
    def thrown(self) -> bool:
        """An item that is used on a foe. That is a physical attack, so it costs a minor feat's SP (V4)."""
        return self.kind == "item" and self.aim == "foe"

    def hold_to(self, rules: Rules) -> None:
        """V4's bands."""
        if self.kind in ("item", "trigger"):
            low, high = 0, 0
        else:
            low, high = rules.minor_cost if self.kind in ("minor", "micro") else rules.major_cost
        if not low <= self.cost <= high:
            band = f"{low} to {high} points" if high else "nothing"
            raise RuleError("cost", f"a feat of kind {self.kind} costs {band}, not {self.cost} (V4)")
        if self.check and self.kind not in ("major", "macro"):
            raise RuleError("check", "only a major feat or macromagic needs a check (V4)")
        if not (self.effects or self.lays or self.teleports) and self.attack != "weapon":
            raise RuleError("effects", "a feat needs an effect or a weapon attack")


@frozen(kw_only=True)
class Spell(Deed):
    level: SpellLevel
    lists: tuple[ClassId, ...]
    category: Literal["cure", "summon"] | None = None
    resistible: bool = True
    niche: bool = False
    """It answers only what an expedition never meets, so none offers it."""
    levels: Mapping[ClassId, SpellLevel] = field(factory=dict, hash=False)
    """For the classes that have it at another level."""
    former_level: SpellLevel | None = None
    former_lists: tuple[ClassId, ...] = ()
    """What it had before it was corrected, which a hero who could not otherwise have it may keep."""

    def level_for(self, calling: str) -> int:
        return self.levels.get(calling, self.level)

    def hold_to(self, rules: Rules) -> None:
        if not (self.effects or self.lays or self.teleports):
            raise RuleError("effects", "a spell needs an effect")
        if self.level == 0 and self.heals:
            raise RuleError("level", "a cantrip cannot restore points, since it is free for ever (V8)")

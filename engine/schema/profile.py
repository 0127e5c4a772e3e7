"""A creature as a file describes it. Heroes and enemies take the same fields."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.schema.deeds import SpellLevel
from engine.schema.effects import Effects
from engine.schema.features import Features
from engine.schema.fields import (
    Alignment,
    AlterationId,
    Amount,
    AtMost,
    Attribute,
    Between,
    Bonus,
    ClassId,
    ConditionId,
    DamageType,
    Factor,
    FeatId,
    Feet,
    Few,
    Immunity,
    ItemId,
    Keyword,
    Kind,
    Length,
    Magic,
    Name,
    Place,
    Quality,
    Rank,
    Ref,
    Save,
    Score,
    Share,
    Size,
    Some,
    SpellId,
    TraitId,
)
from engine.schema.gear import Multiplier, Threat
from engine.schema.plans import Plan

MIN_MIGHT, MAX_MIGHT = 0.01, 100
Level = Annotated[int, Between(1, 40)]
Anima = Annotated[float, Between(0, 9999)]
MetamagicFeat = Literal["quickened", "empowered", "maximized"]
Power = Literal["mage-strike", "flexible-counterspell", "arcane-potency", "divine-potency"]


@frozen(kw_only=True, eq=False, repr=False)
class Rider(ByFields):
    """`effects` follow a hit, unless the `save` is made."""

    save: Save | None = None
    dc: Few | None = None
    effects: Effects = ()


@frozen(kw_only=True, eq=False, repr=False)
class Attack(Rider):
    """One line of a full attack. Lines of another `routine` are an alternative to it."""

    name: Name = "attack"
    count: Annotated[int, Between(1, 50)] = 1
    bonus: Bonus | None = None
    damage: Dice
    ranged: bool = False
    range: Length | None = None
    """Its increment, if not that of a weapon of its name."""
    reach: Length | None = None
    """If not its creature's."""
    touch: bool = False
    critical: Threat = 20
    multiplier: Multiplier = 2
    qualities: frozenset[Quality] = frozenset()
    energy: DamageType | None = None
    """What its damage is, if not a weapon's."""
    also: Annotated[tuple[Rider, ...], AtMost(10)] = ()
    routine: Annotated[int, Between(1, 20)] = 1
    strength: Annotated[float, Between(0, 2)] = field(default=1.0, metadata={"key": "str_share"})
    """How much of a STR bonus it adds: 1.5 with two hands, 0.5 with an off hand."""


@frozen(kw_only=True, eq=False, repr=False)
class Missing(ByFields):
    """Something that the real creature can do and this one can't (P10)."""

    name: Name
    weight: Literal["major", "minor"] = "major"
    needs: Literal["distance", "class", "setting"] | None = None
    """With a `distance` it is played. A `setting`, such as water, is in no fight at all."""
    weakness: bool = False
    """It would count against the creature."""
    text: Annotated[str, AtMost(4000)] = ""
    """What its stat block says of it."""


@frozen(kw_only=True, eq=False, repr=False)
class Pool(ByFields):
    name: Name
    ap: Amount
    spells: tuple[SpellId, ...]


@frozen(kw_only=True, eq=False, repr=False)
class Metamagic(ByFields):
    """A spell-like ability under metamagic feats. With `uses` of 0 it is at will."""

    spell: SpellId
    feats: tuple[MetamagicFeat, ...]
    uses: Few = 1


@frozen(kw_only=True, eq=False, repr=False)
class Carried(ByFields):
    """A spell in a bottle, on a scroll or in a wand. `count` is how many, or a wand's charges."""

    kind: Literal["potion", "oil", "scroll", "wand"]
    spell: SpellId
    count: Some = 1
    caster_level: Level | None = None
    """By default the least that can cast it."""


@frozen(kw_only=True, eq=False, repr=False)
class Start(ByFields):
    """How a creature arrives, where that is not rested."""

    hp: Amount | None = None
    sp: Amount | None = None
    mp: Amount | None = None
    ap: Anima | None = None
    conditions: tuple[ConditionId, ...] = ()
    alterations: tuple[AlterationId, ...] = ()
    buffs: tuple[SpellId, ...] = ()
    """Spells that it has cast on itself before the fight."""
    casts: Mapping[SpellId, Few] = field(factory=dict)
    overcasts: Few = 0
    uses: Mapping[str, Amount] = field(factory=dict)
    """What it has spent of each daily power and each item."""
    pools: Annotated[tuple[Anima, ...], AtMost(20)] = ()
    mythic_power: Few | None = None
    ability_damage: Mapping[Attribute, Few] = field(factory=dict)
    ability_drain: Mapping[Attribute, Few] = field(factory=dict)
    negative_levels: Few = 0
    crystals: Anima = 0
    refreshed: bool = True
    at: Place | None = None
    height: Feet = 0


@frozen(kw_only=True, eq=False, repr=False)
class BossPhase(ByFields):
    """What a boss becomes when its health falls to the share `at`."""

    at: Share
    text: str
    feats: tuple[FeatId, ...] = ()
    traits: tuple[TraitId, ...] = ()
    opening: FeatId | None = None


@frozen(kw_only=True, eq=False, repr=False)
class Profile(ByFields):
    name: Name
    text: str = ""
    sprite: Annotated[str, Ref("sprites")] | None = None
    kind: Kind = "humanoid"
    subtypes: tuple[Keyword, ...] = ()
    senses: tuple[Keyword, ...] = ()
    size: Size = "medium"
    speed: Feet = 30
    fly: Feet = 0
    reach: Feet = 5
    space: Annotated[float, Between(0.5, 200)] | None = None
    """How much of the line's width it takes, if not that of its size."""
    alignment: Alignment = "n"
    cr: Factor | None = None
    count: Annotated[int, Between(1, 200)] = 1
    might: Annotated[float, Between(MIN_MIGHT, MAX_MIGHT)] = 1.0
    """Makes a weaker or a stronger version, on top of every other field."""
    templates: Annotated[tuple[Annotated[str, Ref("templates")], ...], AtMost(5)] = ()
    arrives: Some = 1
    """The round in which it joins the fight."""
    ally: bool = False
    """It fights for the party, but is no hero."""
    plan: Plan = ()

    calling: ClassId | None = field(default=None, metadata={"key": "class"})
    classes: Mapping[ClassId, Level] = field(factory=dict)
    level: Level | None = None
    strength: Score = field(default=10, metadata={"key": "str"})
    dexterity: Score = field(default=10, metadata={"key": "dex"})
    constitution: Score = field(default=10, metadata={"key": "con"})
    intelligence: Score = field(default=10, metadata={"key": "int"})
    wisdom: Score = field(default=10, metadata={"key": "wis"})
    charisma: Score = field(default=10, metadata={"key": "cha"})
    stamina_points: Amount | None = None
    magic_points: Amount | None = None

    hp: Annotated[int, Between(1, 9999)] | None = None
    sp: Amount | None = None
    mp: Amount | None = None
    ap: Anima | None = None
    memory: Amount | None = None
    start: Start = Start()

    ac: Bonus | None = None
    touch_ac: Bonus | None = None
    flat_ac: Bonus | None = None
    hd: Some | None = None
    bab: Few | None = None
    cmb: Bonus | None = None
    cmd: Bonus | None = None
    attack: Bonus | None = None
    fort: Bonus | None = None
    ref: Bonus | None = None
    will: Bonus | None = None
    initiative: Bonus | None = None
    dc: Few | None = None
    damage: Dice | None = None
    attacks: Annotated[tuple[Attack, ...], AtMost(60)] = ()

    dr: Amount = 0
    dr_bypass: frozenset[Quality] = frozenset()
    dr_needs_all: bool = False
    resist: Mapping[DamageType, Amount] = field(factory=dict)
    immune: frozenset[Immunity] = frozenset()
    vulnerable: frozenset[DamageType] = frozenset()
    sr: Few = 0
    fast_healing: Amount = 0
    regeneration: Amount = 0
    regeneration_stops: frozenset[DamageType] = frozenset()
    regeneration_bypass: frozenset[Quality] = frozenset()

    rank: Rank = "front"
    temperament: Literal["fights-on", "flees", "yields"] = "fights-on"
    tactics: Literal["brute", "careful", "reckless", "instinct"] | None = None
    mindless: bool = False
    boss: bool = False
    undead: bool = False
    on_death: Annotated[tuple[FeatId, ...], AtMost(10)] = ()
    phases: Annotated[tuple[BossPhase, ...], AtMost(10)] = ()

    features: Features = ()
    class_features: bool = True
    """Whether its classes give it theirs at a Pathfinder table, besides those that it lists."""
    feats: tuple[FeatId, ...] = ()
    traits: tuple[TraitId, ...] = ()
    relics: Annotated[tuple[Annotated[str, Ref("relics")], ...], AtMost(100)] = ()
    items: Annotated[tuple[ItemId, ...], AtMost(100)] = ()
    carried: Annotated[tuple[Carried, ...], AtMost(60)] = ()
    materials: tuple[Annotated[str, Ref("materials")], ...] | None = None
    twists: tuple[Annotated[str, Ref("twists")], ...] | None = None
    """What it can improvise with, if not all of them."""
    rations: Amount = 0

    spells: tuple[SpellId, ...] = ()
    bonus_spells: Mapping[SpellId, SpellLevel] = field(factory=dict)
    """Those of its `spells` that a domain or a bloodline gives it, each at a level, whatever its list."""
    caster_level: Level | None = None
    magic: Magic | None = None
    """Of the spells of a creature with no class."""
    spell_like: Mapping[SpellId, Few] = field(factory=dict)
    """Spell-like abilities, each with its uses a day, or 0 for at will (P8)."""
    spell_like_level: Level | None = None
    constant: tuple[SpellId, ...] = ()
    metamagic: Annotated[tuple[Metamagic, ...], AtMost(50)] = ()
    spell_dcs: Mapping[SpellId, Few] = field(factory=dict)
    book: tuple[SpellId, ...] = ()
    second_nature: tuple[SpellId, ...] = ()
    attuned: tuple[SpellId, ...] = ()
    has_book: bool = True
    has_pouch: bool = True
    pools: Annotated[tuple[Pool, ...], AtMost(20)] = ()
    newcomer: bool = False
    mythic_tier: Annotated[int, Between(0, 10)] = 0
    mythic_power: Few | None = None
    mythic: Annotated[tuple[Power, ...], AtMost(30)] = ()
    potency: Mapping[ClassId, Few] = field(factory=dict)
    """How many picks of Arcane or Divine Potency each class has."""
    missing: Annotated[tuple[Missing, ...], AtMost(300)] = ()
    ignored: Annotated[tuple[str, ...], AtMost(300)] = ()
    """A short way to write what is `missing` and major."""
    guessed: Annotated[tuple[Name, ...], AtMost(50)] = ()
    """Its features that were read from a stat block's prose."""

    @property
    def gaps(self) -> list[Missing]:
        """All that it lacks, weightiest first."""
        found = [*self.missing, *(Missing(name=each) for each in self.ignored)]
        return sorted(found, key=lambda each: (each.weight, each.needs == "setting", bool(each.needs)))

    @property
    def true_kind(self) -> str:
        return "undead" if self.undead else self.kind

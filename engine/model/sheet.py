"""A character sheet: everything about a creature that play doesn't change, worked out once."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal

from attrs import field, frozen

from engine.dice import Dice
from engine.model.might import Might
from engine.names import slug
from engine.schema.book import Rulebook
from engine.schema.challenge import shifted
from engine.schema.classes import Class
from engine.schema.composer import Recipe
from engine.schema.deeds import Deed
from engine.schema.effects import Check, Effect, Slay
from engine.schema.features import Modifier, Moment, Trigger
from engine.schema.fields import Attribute, Magic, Save, Tenths
from engine.schema.gear import Item
from engine.schema.ground import Laying
from engine.schema.profile import Pool, Profile

Fuel = Literal["sp", "mp", "ap", "none"]


@frozen(kw_only=True)
class Price:
    """What a deed costs and risks as things stand. `sp` and `mp` are what the meters really give."""

    sp: int = 0
    mp: int = 0
    hp: int = 0
    cost: Tenths = 0
    """A spell's whole cost, of which `burn` is aura burning."""
    burn: Tenths = 0
    pools: tuple[Tenths, ...] = ()
    ap: Tenths = 0
    """Taken from the main pool, of which `reserve` lies in its lower half."""
    reserve: Tenths = 0
    will_dc: int = 0
    overcast: int = 0
    """Which overcast since a long rest this would be."""
    death_dc: int = 0


@frozen(kw_only=True)
class Payload:
    """What lands on a target, and the save against it."""

    effects: tuple[Effect, ...]
    save: Save | None = None
    dc: int = 0
    tags: tuple[str, ...] = ()
    check: Check | None = None
    """The effect that it comes from, where a manoeuvre or a percent chance stands in the save's place."""
    all_tags: tuple[str, ...] = field(init=False, eq=False)
    """Whatever slays is a death effect, tagged or not."""

    @all_tags.default
    def _all_tags(self) -> tuple[str, ...]:
        slays = any(isinstance(effect, Slay) and not effect.ordinary for effect in self.effects)
        return (*self.tags, "death") if slays else self.tags


@frozen(kw_only=True)
class Blow:
    """One attack roll. A spell's has no `dice`: its payload does the harm."""

    name: str
    bonus: int
    dice: Dice | None
    melee: bool
    touch: bool = False
    critical: int = 20
    multiplier: int = 2
    qualities: frozenset[str] = frozenset()
    energy: str | None = None
    riders: tuple[FittedTrigger, ...] = ()
    """Triggers that only this attack has."""
    ignores_dr: bool = False
    strength: float = 1.0
    """How much of a STR bonus its damage has."""
    feat: str = ""
    """The feat to blame for its harm, where that is more than a plain attack."""
    reach: int = 0
    """In feet. With 0, its creature's."""
    range: int = 0
    """A missile's increment. A ray has none."""
    thrown: bool = False
    wounds: bool = field(init=False, eq=False)
    """It has damage of its own, which a touch that only drains has not."""

    @wounds.default
    def _wounds(self) -> bool:
        return self.dice is not None and self.dice != Dice()


def attack_names(blow: Blow) -> Collection[str]:
    """What a feature may call it. A stat block's `2 claws` are each a claw, and a `+1 whip` is a whip."""
    return _names(blow.name)


@lru_cache(maxsize=512)
def _names(name: str) -> frozenset[str]:
    words = slug(name).split("-")
    tails = ["-".join(words[start:]) for start in range(len(words))]
    return frozenset(form for each in tails for form in (each, each.removesuffix("s"), f"{each}s"))


@frozen(kw_only=True)
class Casting:
    """How one creature casts one spell."""

    level: int
    caster_level: int
    attribute: Attribute
    magic: Magic
    burn: int
    usual: bool
    """Within the class's usual spell level, so it can be overcast (A6)."""
    from_book: bool = False
    spontaneous: bool = False
    innate: bool = False
    spell_like: bool = False
    resistible: bool = True
    memory: int = 0


@frozen
class Extent:
    """How far a deed reaches on the line, and what it covers there (G7, G8)."""

    range: int | None = None
    """With none it is a touch, at `reach` or else at the doer's own. With 0 it spreads from the doer."""
    shape: Literal["one", "burst", "cone", "line", "among", "path"] = "one"
    size: int = 0
    reach: int = 0


@frozen(kw_only=True, eq=False)
class Ability:
    """A deed fitted to one sheet, with its dice, bonuses and DCs filled in."""

    id: str
    name: str
    deed: Deed
    fuel: Fuel
    cost: int
    price: Price
    """What it costs a creature that has the points."""
    melee: bool
    blows: tuple[Blow, ...] = ()
    payload: Payload | None = None
    on_self: Payload | None = None
    check: Attribute | None = None
    check_dc: int = 0
    casting: Casting | None = None
    heals: bool = False
    sprints: bool = False
    full: bool = False
    """It is a full attack, which haste lengthens and staggering cuts short."""
    cleaves: int = 0
    penalty: int = 0
    """What it trades of its attack bonus, which its manoeuvres lose too."""
    hd_pool: Dice | None = None
    stock: int | None = None
    """How many of the item were carried at the start."""
    item: Literal["", "potion", "oil", "scroll", "wand"] = ""
    """What holds it, if it is a spell that is carried."""
    force: float = 0.0
    """Mean damage to one target if everything lands; above zero for every attack."""
    simple: bool = False
    """Nothing but its price in points can stand in its way."""
    extent: Extent = Extent()
    lays: Laying | None = None
    needs_ground: bool = False
    plain: bool = field(init=False)
    """It is `simple`, and nothing but attack rolls at one foe. Most turns are, so the rules skip ahead."""

    @plain.default
    def _plain(self) -> bool:
        deed = self.deed
        timing = deed.omen or deed.action or deed.requires or self.needs_ground
        more = self.payload or self.on_self or self.check or self.cleaves or self.casting or self.lays
        more = more or deed.teleports or deed.tramples
        aimed = deed.aim == "foe" and deed.area == "one"
        return self.simple and aimed and bool(self.blows) and not (timing or more)


@frozen(kw_only=True)
class Caster:
    """One casting class on a sheet."""

    calling: Class
    level: int
    modifier: int
    usual_level: int
    known: tuple[int, ...]


@frozen(kw_only=True, eq=False)
class FittedTrigger:
    """A trigger fitted to one sheet, with its dice, DC and feats filled in."""

    key: str
    """Tells it from its bearer's other triggers, in saves too."""
    feature: str
    name: str
    trigger: Trigger
    payload: Payload | None
    on_self: Payload | None
    feats: tuple[Ability, ...] = ()
    condition: str = ""
    """The condition that it comes with, if any."""


@frozen(kw_only=True, eq=False)
class FittedFeature:
    id: str
    name: str
    modifiers: tuple[Modifier, ...]
    triggers: tuple[FittedTrigger, ...] = ()
    grants: tuple[str, ...] = ()


@frozen(kw_only=True, eq=False)
class Totals:
    """All of a creature's features at once. What always holds is added up, and the rest is indexed."""

    ac: int
    """Counts against touch attacks, as `armour` and `natural` do not."""
    armour: int
    natural: int
    attack: int
    damage: int
    fort: int
    ref: int
    will: int
    checks: int
    initiative: int
    strength: int
    dexterity: int
    dr: int
    sr: int
    miss: int
    blur: int
    resist: Mapping[str, int]
    immune: frozenset[str]
    vulnerable: frozenset[str]
    stops: frozenset[str]
    can: frozenset[str]
    keywords: frozenset[str]
    qualities: frozenset[str]
    """What all its weapons count as."""
    rare: Mapping[str, int]
    """The total of every other stat that is not 0, and under `dodge`, its dodge bonuses to AC."""
    always: Mapping[str, tuple[Modifier, ...]]
    """By stat, the modifiers that are in those totals."""
    situational: Mapping[str, tuple[Modifier, ...]]
    """By stat, the modifiers that the rules weigh each time."""
    auras: tuple[Modifier, ...]
    """Those that cover others."""
    triggers: Mapping[Moment, tuple[FittedTrigger, ...]]
    grants: tuple[str, ...]
    facts: frozenset[str]
    """Every fact that its modifiers, and its triggers within a deed, depend on."""
    touch_ac: int = field(init=False)
    full_ac: int = field(init=False)
    melee: int = field(init=False)
    ranged: int = field(init=False)
    """What it adds to an attack roll of each reach."""
    plain: bool = field(init=False)
    """Nothing is situational, triggered or stopped, and no price is shifted, so the rules need not ask."""

    @touch_ac.default
    def _touch_ac(self) -> int:
        return self.ac + self.dexterity // 2

    @full_ac.default
    def _full_ac(self) -> int:
        return self.touch_ac + self.armour + self.natural

    @melee.default
    def _melee(self) -> int:
        return self.attack + self.strength // 2

    @ranged.default
    def _ranged(self) -> int:
        return self.attack + self.dexterity // 2

    @plain.default
    def _plain(self) -> bool:
        shifted = "sp-cost" in self.rare or "mp-cost" in self.rare
        return not (self.situational or self.triggers or self.stops or shifted)


@frozen(kw_only=True)
class Training:
    """What a creature brings to any deed that is fitted to it."""

    level: int
    modifiers: Mapping[Attribute, int]
    base_attack: int
    attack: int | None
    dc: int | None
    might: Might
    weapons: tuple[Blow, ...] = ()
    """Its attacks, for effects that deal the damage of one."""
    hd: int = 1

    def values(self, level: int) -> dict[str, int]:
        """What a formula is worked out with."""
        return {"level": level, "hd": self.hd, "bab": self.base_attack, **dict(self.modifiers.items())}


@frozen(kw_only=True, eq=False, repr=False)
class Sheet:
    book: Rulebook
    profile: Profile
    classes: Mapping[str, int]
    training: Training
    level: int
    hd: int
    kind: str
    nimble: int
    """The AC that it loses when it is denied its DEX, before any dodge bonus from a feature."""
    scores: Mapping[Attribute, int]
    hp: int
    sp: int
    mp: int
    ap: Tenths
    reserve: Tenths
    memory: int
    mythic_power: int
    base: Mapping[str, int]
    """By stat, what it has before any feature."""
    features: tuple[FittedFeature, ...]
    stats: Totals
    casters: tuple[Caster, ...]
    pools: tuple[Pool, ...]
    crystals: tuple[Item, ...]
    attuned: frozenset[str]
    true_nature: bool
    improvises: bool
    abilities: Mapping[str, Ability]
    attacks: tuple[Ability, ...]
    """Those abilities that do harm, hardest first."""
    single: Ability
    """One blow of its main weapon, for attacks out of turn and Mage Strike."""
    reach: int
    """How far that blow threatens, which for a missile and for the tiny is 0."""
    companions: tuple[tuple[str, int], ...] = ()
    """Each with the level that it is grown to."""
    notes: tuple[str, ...] = ()
    """Where it is not quite what its file asks for."""
    ungranted: Sheet | None = None
    """Where a condition or an alteration grants it feats: the sheet without them."""

    composed: dict[Recipe, Ability] = field(init=False, factory=dict)
    """Improvised feats, fitted as they are first asked for."""

    @property
    def cr(self) -> float | None:
        """With its templates."""
        cr, steps = self.profile.cr, sum(self.book.templates[id].cr for id in self.profile.templates)
        return shifted(cr, steps) if cr and steps else cr

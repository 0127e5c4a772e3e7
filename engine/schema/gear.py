"""Traits, which are part of a creature, and items, which it carries."""

from typing import Annotated, Literal

from attrs import field, frozen

from engine.dice import Dice
from engine.errors import RuleError
from engine.schema.features import Attachment
from engine.schema.fields import Amount, Between, Bonus, FeatId, Few, Length, Name, Quality, Share, SpellId

Threat = Annotated[int, Between(2, 20)]
Multiplier = Annotated[int, Between(1, 10)]


@frozen(kw_only=True, eq=False)
class Trait(Attachment):
    mp: Amount = 0
    ap: Amount = 0
    bonus_cap: Few = 0
    """Levels added to the cap on bonus anima (A2)."""
    attunes: tuple[SpellId, ...] = ()
    true_nature: bool = False
    feats: tuple[FeatId, ...] = ()


@frozen(kw_only=True, eq=False)
class Relic(Trait):
    """A find of the expedition's that bends a rule for its bearer."""

    suits: Literal["anyone", "caster", "front", "back", "fighter", "improviser"] = "anyone"
    """Who may be offered it. A fighter has more SP than MP, and an improviser the other way round."""
    price: str = ""
    """What it costs to bear, in words."""


@frozen(kw_only=True, eq=False)
class Template(Attachment):
    """A change that a GM can write on a stat block. It goes on top of the totals that an entry sets."""

    cr: Bonus
    not_for: tuple[Name, ...] = ()
    """Kinds, sizes and words of a name, for which tuning never offers it."""
    hp_per_hd: Bonus = 0
    dc: Bonus = 0


@frozen(kw_only=True, eq=False)
class Item(Trait):
    kind: Literal["weapon", "armour", "charm", "crystal", "potion"]
    damage: Dice | None = None
    ranged: bool = False
    range: Length | None = None
    reach: Length | None = None
    finesse: bool = False
    strength: Annotated[float, Between(0, 2)] | None = field(default=None, metadata={"key": "str_share"})
    """At a Pathfinder table, how much of a STR bonus it adds: 1.5 for two hands, 1 for a composite bow."""
    enhancement: Bonus = 0
    critical: Threat = 20
    multiplier: Multiplier = 2
    qualities: frozenset[Quality] = frozenset()
    capacity: Amount = 0
    leak: Share = 0.0
    """The share of a crystal's capacity that is lost each day."""

    def __attrs_post_init__(self) -> None:
        if (self.kind == "weapon") != (self.damage is not None):
            raise RuleError("damage", "a weapon needs damage, and no other item has any")
        if (self.kind == "crystal") != (self.capacity > 0):
            raise RuleError("capacity", "a crystal needs a capacity, and no other item has one")

"""What a class has at a Pathfinder table (P9), and the creatures that come with it."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.schema.deeds import Swing
from engine.schema.fields import AtMost, Attribute, Factor, FeatId, Feet, Kind, Name, Ref, Save, Size, Some
from engine.schema.formula import Formula

FeatureId = Annotated[str, Ref("features")]


@frozen(kw_only=True, eq=False, repr=False)
class Progression(ByFields):
    """It has the id of its class."""

    id: str
    name: Name
    hit_die: Some | None = None
    features: Mapping[FeatureId, Some] = field(factory=dict)
    """Each with the class level at which it comes."""
    unarmed: Mapping[Some, Dice] = field(factory=dict)
    """Its damage with no weapon, from each class level on."""
    daily_feats: bool = False
    """Its feats have uses a day, in place of the SP and MP that such a table lacks."""


@frozen(kw_only=True, eq=False, repr=False)
class Companion(ByFields):
    """An animal companion or an eidolon. Its formulas and levels go by its master's class level."""

    id: str
    name: Name
    text: str = ""
    sprite: Annotated[str, Ref("sprites")] | None = None
    kind: Kind = "animal"
    hd: Formula
    hit_die: Some = 8
    base_attack: Factor = 0.75
    good: tuple[Save, ...] = ("fort", "ref")
    natural: Formula
    scores: Mapping[Attribute, Formula]
    sizes: Mapping[Some, Size] = field(factory=dict)
    speed: Feet = 30
    fly: Feet = 0
    routine: Annotated[tuple[Swing, ...], AtMost(20)]
    features: Mapping[FeatureId, Some] = field(factory=dict)
    feats: Mapping[FeatId, Some] = field(factory=dict)

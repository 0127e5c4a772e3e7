"""The parts of improvised magic (I1), and the words that name them."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.schema.effects import Effects
from engine.schema.fields import (
    Aim,
    Area,
    Bonus,
    ConditionId,
    DamageType,
    Factor,
    Few,
    Name,
    Rank,
    Ref,
    Save,
    Share,
    Some,
)
from engine.schema.ground import Laying

WorkingId = Annotated[str, Ref("workings")]
MaterialId = Annotated[str, Ref("materials")]
ScaleId = Annotated[str, Ref("scales")]
TwistId = Annotated[str, Ref("twists")]


@frozen
class Recipe:
    working: WorkingId
    material: MaterialId
    scale: ScaleId
    twist: TwistId | None = None


@frozen(kw_only=True, eq=False, repr=False)
class Part(ByFields):
    id: str
    name: Name
    text: str = ""


@frozen(kw_only=True, eq=False, repr=False)
class Working(Part):
    """What the magic does. `force` is its share of the improviser's damage dice."""

    title: str
    """The name of the feat, with `{material}` to fill in."""
    cost: Few
    aim: Aim = "foe"
    save: Save | None = None
    force: Factor = 0.0
    effects: Effects = ()

    def title_with(self, material: "Material") -> str:
        return self.title.replace("{material}", material.name.lower())


@frozen(kw_only=True, eq=False, repr=False)
class Material(Part):
    """What it is done with. `adds` holds its own effects for each working."""

    type: DamageType
    force: Factor = 1.0
    save: Save | None = None
    adds: Mapping[WorkingId, Effects] = field(factory=dict)
    lays: Mapping[WorkingId, Laying] = field(factory=dict)
    """What each working leaves on the line, when it covers an area."""
    floor: ConditionId | None = None
    """What it leaves on a rank of foes, where the house rules have worked ground."""


@frozen(kw_only=True, eq=False, repr=False)
class Scale(Part):
    area: Area
    cost: Few
    force: Factor = 1.0


@frozen(kw_only=True, eq=False, repr=False)
class Twist(Part):
    cost: Bonus = 0
    force: Factor = 1.0
    dc: Bonus = 0
    rounds: Few = 0
    leech: Share = 0.0
    pierce: bool = False
    swift: bool = False
    steady: bool = False
    """Needs no check."""
    recoil: Factor = 0.0
    """The share of the damage dice that the improviser takes too."""
    not_with: tuple[WorkingId, ...] = ()


@frozen(kw_only=True, eq=False, repr=False)
class Sense(ByFields):
    """What some words mean. A `hint` counts only where nothing else names that part."""

    words: tuple[str, ...]
    working: WorkingId | None = None
    material: MaterialId | None = None
    scale: ScaleId | None = None
    twist: TwistId | None = None
    hint_working: WorkingId | None = None
    hint_material: MaterialId | None = None
    hint_scale: ScaleId | None = None
    weight: Few = 5
    """Where words disagree about a part, the heavier wins."""
    rank: Rank | None = None
    myself: bool = False
    friendly: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Taboo(ByFields):
    """A phrase is refused if it holds one of `words`, and one of `together_with` where that is given."""

    reason: str
    words: tuple[str, ...]
    together_with: tuple[str, ...] = ()


@frozen(kw_only=True, eq=False)
class Lexicon:
    senses: tuple[Sense, ...] = ()
    taboos: tuple[Taboo, ...] = ()
    filler: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()
    """Words for kinds of creature. A phrase that names one that is not there is never aimed at another."""
    bystanding: tuple[str, ...] = ()
    """A creature that is named just after one of these words is not the target."""
    reflexive: tuple[str, ...] = ()
    """Only these turn a harmful working on the improviser."""
    endings: tuple[tuple[str, str], ...] = ()
    """Word forms: an ending, and what replaces it to give the listed word."""
    usual: Mapping[WorkingId, MaterialId] = field(factory=dict)
    """The material of a working whose phrase suggests none."""
    for_friends: Mapping[WorkingId, WorkingId] = field(factory=dict)
    """What a harmful working means when the phrase is about oneself or a friend."""


@frozen(kw_only=True, eq=False, repr=False)
class Improvising(ByFields):
    die: Dice
    levels_per_die: Some
    fewest_dice: Factor
    instincts: tuple[Recipe, ...]
    """The few recipes that tactics weigh."""

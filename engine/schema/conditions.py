"""What can lie on a creature: conditions, which pass, and alterations, which don't."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.errors import RuleError
from engine.schema.effects import Damage
from engine.schema.features import Attachment
from engine.schema.fields import Between, ConditionId, DamageType, Factor, Save, Some, Tag

FATIGUE = ("fatigued", "exhausted", "unconscious")
"""A5's ladder. A creature stands on one rung at most."""

Worth = Annotated[float, Between(0, 10)]


@frozen(kw_only=True)
class MaterialReaction:
    """What a type of damage does to a condition's bearer. The condition is used up."""

    text: str
    boost: Factor = 1.0
    becomes: ConditionId | None = None


@frozen(kw_only=True, eq=False)
class Condition(Attachment):
    """With no `rounds`, `shake` or `held`, it lasts until a long rest."""

    boon: bool = False
    dispellable: bool = True
    tags: tuple[Tag, ...] = ()
    rounds: Some | None = None
    shake: Save | None = None
    """The save that its bearer makes after each turn to end it."""
    held: bool = False
    """Ends when whoever caused it falls or is moved."""
    healed: bool = False
    personal: bool = False
    """Each creature that gives it gives its own, which the fact `under` tells apart."""
    escapable: bool = False
    """The `escape` effect can end it."""
    standard: bool = False
    """It is one of Pathfinder's own conditions."""
    permanent: bool = False
    """A long rest does not end it."""
    provokes: bool = False
    """On the line, its bearer provokes as its turn begins, as in standing up."""
    quiet: bool = False
    """The log does not tell of its coming and going."""
    wears: Literal["dr", "resist", "images", "cutting"] | None = None
    """What uses its charges up: the damage that it stops, attacks on its images, or wounds to its holder."""
    worsens: Mapping[ConditionId, ConditionId] = field(factory=dict)
    """With a printed duration: what it becomes on a creature that has another condition already."""
    differs: str = ""
    """How it differs from the printed one of its name."""
    each_turn: Damage | None = None
    then: ConditionId | None = None
    reactions: Mapping[DamageType, MaterialReaction] = field(factory=dict)
    worth: Worth = 0.2
    """For tactics: what a round of it gains or costs, as a share of its bearer's turn."""

    @property
    def shown(self) -> bool:
        """It is more than the rules' bookkeeping."""
        return self.standard or not self.quiet


@frozen(kw_only=True, eq=False)
class Alteration(Attachment):
    helpful: bool
    drawback: str = ""
    worth: Worth = 0.15

    def __attrs_post_init__(self) -> None:
        if self.helpful and not self.drawback:
            raise RuleError("drawback", "a helpful alteration needs a drawback (I3)")

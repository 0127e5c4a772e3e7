"""Classes, and the tables that their casting comes from."""

from typing import Annotated, Literal

from attrs import frozen

from engine.by_fields import ByFields
from engine.errors import RuleError
from engine.schema.fields import Amount, Attribute, Factor, FeatId, Few, Magic, Name, Ref, Save, Some

TOP_LEVEL = 20


@frozen(kw_only=True, eq=False, repr=False)
class CastingTable(ByFields):
    """`ap`, `memory` and `known` have a row for each class level; `known` starts with cantrips."""

    id: str
    ap: tuple[Amount, ...]
    memory: tuple[Amount, ...] = ()
    known: tuple[tuple[Few, ...], ...] = ()
    spell_levels: tuple[Some, ...]
    """The class level at which each spell level, from 1, arrives."""

    def __attrs_post_init__(self) -> None:
        for name, rows in ("ap", self.ap), ("memory", self.memory), ("known", self.known):
            if len(rows) != TOP_LEVEL and (rows or name == "ap"):
                raise RuleError(name, f"needs a row for each of {TOP_LEVEL} levels, not {len(rows)}")

    def usual_level(self, class_level: int) -> int:
        return sum(class_level >= arrives for arrives in self.spell_levels)


@frozen(kw_only=True, eq=False, repr=False)
class Class(ByFields):
    id: str
    name: Name
    text: str = ""
    sp: Few
    mp: Few
    hp: Few
    base_attack: Factor
    good: tuple[Save, ...]
    feats: tuple[FeatId, ...] = ()
    magic: Magic | None = None
    attribute: Attribute = "int"
    table: Annotated[str, Ref("tables")] | None = None
    access: Literal["book", "list", "known"] | None = None
    own_power: bool = False
    """Burns by 1 a casting, where others burn by the spell's level (A4)."""
    spontaneous: Literal["cure", "summon"] | None = None

    @property
    def hit_die(self) -> int:
        """The die whose mean, rounded up, is its `hp`."""
        return max(1, 2 * (self.hp - 1))

    def __attrs_post_init__(self) -> None:
        if len({self.magic is None, self.table is None, self.access is None}) > 1:
            raise RuleError("magic", "a casting class needs all of magic, table and access")

"""Every number that the rules use. The values are content; defaults serve saves that lack a field."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.dice import Dice
from engine.errors import RuleError
from engine.schema.fields import (
    AlterationId,
    Amount,
    Between,
    Bonus,
    ClassId,
    ConditionId,
    DamageType,
    Factor,
    FeatId,
    Few,
    Immunity,
    Length,
    Magic,
    Meter,
    Quality,
    Ref,
    Share,
    Some,
    SourceKind,
)

Days = Annotated[int, Between(1, 1000)]
ConditionRole = Literal["unready", "at-zero", "ferocious", "sapped", "charging", "running", "fallen"]
Band = tuple[Few, Few]


@frozen
class SourceDefaults:
    potency: Annotated[float, Between(0.001, 100)]
    range: Annotated[float, Between(0.001, 100)]

    def reach(self, kind: SourceKind, potency: float) -> float:
        """Bigger wells reach further (L1)."""
        return self.range * (max(potency, 0.01) / self.potency if kind == "well" else 1)


@frozen(kw_only=True, eq=False, repr=False)
class Rules(ByFields):
    # House rules (H)
    ruleset: Literal["leybound", "anvil", "waystone"] = "leybound"
    retreat: Literal["all", "either"]
    exertion: bool
    improvised: bool
    parley: bool = True
    parley_when_fresh: bool = True
    binding_intents: bool = False
    spent_foes_give_up: bool = False
    worked_ground: bool = False
    hp_per_level: Few | None = None
    second_nature: tuple[Days, Days]

    # Creatures (C)
    base_ac: Few
    base_dc: Few
    good_save: Few
    base_attack_per_die: Some
    weapon: Dice
    might_bonus: Few
    undead_immune: tuple[Immunity, ...]
    mindless_immune: tuple[Immunity, ...]
    type_features: Mapping[str, Annotated[str, Ref("features")]] = field(factory=dict)
    """The feature that each creature kind or subtype brings."""
    weapon_words: Mapping[str, frozenset[Quality]] = field(factory=dict)
    """The qualities that a word in an attack's name gives it (P4)."""
    enhancements: tuple[frozenset[Quality], ...] = ()
    """The qualities that each point of enhancement adds, from +1."""
    role_conditions: Mapping[ConditionRole, ConditionId] = field(factory=dict)
    """The conditions that the rules give by themselves."""

    # Vitals (V)
    base_hp: Some
    base_sp: Few
    base_mp: Few
    first_points: Few
    level_points: Few
    minor_cost: Band
    major_cost: Band
    feat_dc: Few
    daily_points: Few = 5
    meal: Dice
    healing: Dice
    melee_feat: FeatId
    ranged_feat: FeatId
    single_feat: FeatId
    sprint_feat: FeatId
    class_feats: tuple[FeatId, ...]

    # The fight (F)
    vulnerability: Factor
    guard_ac: Few
    parley_dc: Few
    parley_spent: Bonus
    parley_hurt: Bonus
    parley_outnumbered: Bonus
    last_round: Days
    shake_dc: Few
    most_summoned: Few
    innate_levels: Mapping[Magic, ClassId] = field(factory=dict)
    """Whose list gives the level of a spell that a creature with no class has."""

    # Ground (G)
    usual_range: Length = 60
    aura_radius: Length = 30
    chase_rounds: Some = 5
    weapon_ranges: Mapping[str, Length] = field(factory=dict)
    """The increment that a word in a ranged attack's name gives it."""
    thrown_weapons: frozenset[str] = frozenset()

    # Death (D)
    dying_dc: Few
    dying_failures: Some
    chain_depth: Annotated[int, Between(0, 5)]

    # Improvised magic (I)
    helpful_alterations: Few

    # Anima and Memory (A, M)
    spell_cost: Few
    spell_memory: Few
    casting_score: Few
    own_burn: Few
    open_share: Share
    reserve_dc: Few
    overcast_dc: Few
    safe_overcasts: Few
    undead_anima: Share
    hindered_dc: Few
    waking_hours: Some
    refresh_hours: Few
    vigil_hours: Few

    # Leylines and rest (L)
    sources: Mapping[SourceKind, SourceDefaults]
    at_hand: Factor
    meditation_hours: Few
    strong_vein: Share
    mutations: tuple[AlterationId, ...]
    mutation_cost: Few
    quake: FeatId
    quake_rounds: Some
    newcomer_rests: Few
    newcomer_poor: Factor
    newcomer_settled: Factor

    # Mythic powers (Y)
    mythic_power: Few
    mythic_power_per_tier: Few
    tier_levels: Few
    mage_strike_bonus: Few
    mage_strike_dice: Dice
    mage_strike_energies: tuple[DamageType, ...]
    identify_dc: Few
    potency: tuple[Amount, ...]
    potency_step: Amount

    @property
    def anvil(self) -> bool:
        """Whether this is a Pathfinder table (P1 to P3)."""
        return self.ruleset == "anvil"

    @property
    def point_meters(self) -> tuple[Meter, ...]:
        """SP and MP, which a Pathfinder table has only if its house rules bring them back (P1)."""
        kept: dict[Meter, bool] = {"sp": self.exertion, "mp": self.improvised}
        return tuple(meter for meter, used in kept.items() if used or not self.anvil)

    def has_meter(self, meter: Meter) -> bool:
        return meter in ("hp", "ap") or meter in self.point_meters

    def __attrs_post_init__(self) -> None:
        check_second_nature(self.second_nature)


def check_second_nature(days: tuple[int, int]) -> None:
    if days[0] > days[1]:
        raise RuleError("second_nature", "needs more days of casting than it allows for them")

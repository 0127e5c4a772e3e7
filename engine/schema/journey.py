"""What an expedition is made of: its lands, what waits in them, and how heroes grow."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.by_fields import ByFields
from engine.errors import RuleError
from engine.schema.composer import Recipe
from engine.schema.fields import (
    AlterationId,
    Amount,
    AtMost,
    Attribute,
    Between,
    Bonus,
    ConditionId,
    EnemyId,
    Factor,
    FeatId,
    Few,
    ItemId,
    Name,
    Rank,
    Ref,
    Scenery,
    Share,
    Some,
    SpellId,
    TraitId,
)
from engine.schema.profile import Level, Power
from engine.schema.rules import Days, check_second_nature

HeroId = Annotated[str, Ref("heroes")]
LandId = Annotated[str, Ref("lands")]
CallingId = Annotated[str, Ref("callings")]
Scale = Annotated[float, Between(0.05, 20)]
Change = Annotated[float, Between(-1, 1)]
StopKind = Literal["camp", "fight", "elite", "event", "trader", "boss"]


def _filled(entry: object, *names: str) -> None:
    for name in names:
        if not getattr(entry, name):
            raise RuleError(name, "needs at least one")


@frozen(kw_only=True, eq=False, repr=False)
class Gain(ByFields):
    """What comes of a choice, good or bad. Meters change by shares of their maximum, and HP stops at 1."""

    text: str = ""
    whom: Literal["doer", "party"] = "doer"
    hp: Change = 0.0
    sp: Change = 0.0
    mp: Change = 0.0
    ap: Change = 0.0
    condition: ConditionId | None = None
    alteration: AlterationId | None = None
    coin: Bonus = 0
    rations: Bonus = 0
    xp: Few = 0
    lanterns: Few = 0
    nights: Bonus = 0
    """Added to the nights that are left before the next quake."""
    item: ItemId | None = None
    spell: SpellId | None = None
    feat: FeatId | None = None
    trait: TraitId | None = None
    relic: Annotated[str, Ref("relics")] | None = None
    material: Annotated[str, Ref("materials")] | None = None
    twist: Annotated[str, Ref("twists")] | None = None
    power: Power | None = None
    attribute: Attribute | None = None
    stamina: Few | None = None
    """How many of a level's points go to SP."""
    find: Literal["gear", "spell", "relic", "makings", "points"] | None = None
    recruit: bool = False
    revive: bool = False
    fight: bool = False


@frozen(kw_only=True, eq=False, repr=False)
class Option(ByFields):
    """It may need a `check`, a `parley` with a listener of that Will bonus, or improvised `magic`."""

    name: Name
    price: Amount = 0
    check: Attribute | None = None
    dc: Few = 10
    cost: Annotated[int, Between(1, 5)] = 2
    """In SP, for a STR or DEX check."""
    parley: Bonus | None = None
    magic: Recipe | None = None
    hero: HeroId | None = None
    gain: Gain = Gain()
    loss: Gain = Gain()


@frozen(kw_only=True, eq=False, repr=False)
class RoadEvent(ByFields):
    id: str
    name: Name
    text: str
    lands: tuple[LandId, ...] = ()
    needs: Literal["gap", "dead"] | None = None
    """It comes only to a party that is short of a hero, or carries one that can be raised."""
    options: tuple[Option, ...]

    def __attrs_post_init__(self) -> None:
        def open_to_all(each: Option) -> bool:
            unpaid = not (each.price or each.magic or each.check in ("str", "dex") or each.gain.rations < 0)
            return unpaid and each.parley is None and not (each.gain.recruit or each.gain.revive)

        if not any(map(open_to_all, self.options)):
            raise RuleError("options", "one of them must cost nothing, so that no party is ever stuck")


@frozen(kw_only=True, eq=False, repr=False)
class Band(ByFields):
    """`might` is as a creature's. Then `hardiness` multiplies health, and `guard` adds to AC and saves."""

    name: Name
    foes: Annotated[tuple[EnemyId, ...], AtMost(100)]
    might: Scale = 1.0
    hardiness: Scale = 1.0
    guard: Bonus = 0
    columns: tuple[Few, Few] = (0, 99)
    """The first and the last column of a map in which it is met."""
    rule: str = ""
    """What to play around, or how else the fight can be won."""

    def __attrs_post_init__(self) -> None:
        _filled(self, "foes")


@frozen(kw_only=True, eq=False, repr=False)
class Land(ByFields):
    id: str
    name: Name
    text: str
    farewell: str = ""
    scenery: Scenery
    bands: tuple[Band, ...]
    elites: tuple[Band, ...]
    boss: Band | None = None
    bosses: tuple[Band, ...] = ()
    """In place of one `boss`: each run draws one of these."""
    gear: tuple[ItemId, ...]

    def __attrs_post_init__(self) -> None:
        _filled(self, "bands", "elites", "gear", *([] if self.boss else ["bosses"]))


@frozen(kw_only=True, eq=False, repr=False)
class Path(ByFields):
    """One way to grow a class's signature. Its steps are taken in order."""

    name: Name
    steps: tuple[TraitId, ...]


@frozen(kw_only=True, eq=False, repr=False)
class Calling(ByFields):
    """A class on an expedition: its hero, more that it starts with, and what it may learn."""

    id: str
    name: Name
    hero: HeroId
    like: CallingId | None = None
    """The one in the ready party that it is most like."""
    attributes: tuple[Attribute, ...] = ()
    stamina: Annotated[int, Between(0, 3)] = 1
    """How many of a level's points are advised for SP."""
    might: Scale = 1.0
    rank: Rank | None = None
    feats: tuple[FeatId, ...] = ()
    traits: tuple[TraitId, ...] = ()
    items: tuple[ItemId, ...] = ()
    learns: tuple[FeatId, ...] = ()
    signature: TraitId | None = None
    paths: tuple[Path, ...] = ()
    materials: tuple[Annotated[str, Ref("materials")], ...] = ()
    """Those that it can improvise with at first. With none, it has them all."""


@frozen(kw_only=True, eq=False, repr=False)
class Difficulty(ByFields):
    id: str
    name: Name
    text: str
    might: Scale
    rations: Amount
    quakes: Some
    """The bonds break at this one."""


@frozen(kw_only=True, eq=False, repr=False)
class HouseRules(ByFields):
    """Those of `Rules` that an expedition or a vow may set. None leaves one as it is."""

    retreat: Literal["all", "either"] | None = None
    parley: bool | None = None
    parley_when_fresh: bool | None = None
    binding_intents: bool | None = None
    spent_foes_give_up: bool | None = None
    worked_ground: bool | None = None
    safe_overcasts: Few | None = None
    open_share: Share | None = None
    dying_failures: Some | None = None


@frozen(kw_only=True, eq=False, repr=False)
class RoadRules(ByFields):
    """The same for `Journey`."""

    draft: Some | None = None
    march: Few | None = None
    meditation_rations: Few | None = None


@frozen(kw_only=True, eq=False, repr=False)
class Vow(ByFields):
    id: str
    name: Name
    text: str
    rules: HouseRules = HouseRules()
    journey: RoadRules = RoadRules()


@frozen(kw_only=True, eq=False, repr=False)
class Start(ByFields):
    """What a party sets out with. It is open once past runs have so many of each deed that it `needs`."""

    id: str
    name: Name
    text: str
    needs: Mapping[str, Amount] = field(factory=dict)
    gain: Gain


@frozen(kw_only=True, eq=False, repr=False)
class Journey(ByFields):
    text: str
    victory: str
    broken: str
    lands: tuple[LandId, ...]
    party: tuple[CallingId, ...]
    retreat: Literal["all", "either"]
    second_nature: tuple[Days, Days]
    road: tuple[tuple[StopKind, ...], ...]
    """For each column of a land's map, the kinds that its stops are dealt from."""
    ley_range: Scale
    first_level: Annotated[int, Between(1, 20)]
    last_level: Annotated[int, Between(1, 20)]
    level_xp: Some
    fight_xp: Few
    elite_xp: Few
    event_xp: Few
    boss_xp: Few
    attribute_levels: tuple[Level, ...]
    attribute_step: Few
    talents: tuple[TraitId, ...]
    mythic_talents: tuple[TraitId, ...]
    rise: Share
    """The might that foes gain with each column."""
    quake_nights: Some
    strain: Factor
    """The might that foes gain with each quake."""
    march: Few
    """The SP that each hero pays to reach a stop, and more by any STR penalty."""
    coin: Amount
    fight_coin: Amount
    flight_loss: Share
    potions: tuple[ItemId, ...]
    ration_price: Amount
    potion_price: Amount
    gear_price: Amount
    spell_price: Amount
    lantern_price: Amount
    recruit_price: Amount
    # These have defaults, since a save may lack them.
    rules: HouseRules = HouseRules()
    short_road: tuple[tuple[StopKind, ...], ...] = ()
    short_level_xp: Some | None = None
    """In place of `road` and `level_xp`, for a game night's one land."""
    feats: tuple[FeatId, ...] = ()
    """Every hero has them."""
    draft: Some = 3
    meditation_rations: Few = 0
    boss_nights: Few = 0
    """How far a boss's defeat puts the next quake off."""
    keeps_formation: bool = False
    """After a fight, heroes go back to the ranks that they began it in."""
    small_party_meets: Literal["weaker", "fewer"] = "weaker"

    def __attrs_post_init__(self) -> None:
        _filled(self, "lands", "party", "road", "potions")
        check_second_nature(self.second_nature)
        for key, road in ("road", self.road), ("short_road", self.short_road or self.road):
            if not all(road) or not 2 <= len(road) <= 10:
                raise RuleError(key, "holds 2 to 10 columns, each with at least one kind of stop")
            if any("boss" in column for column in road):
                raise RuleError(key, "cannot hold the boss, which always waits after the last column")

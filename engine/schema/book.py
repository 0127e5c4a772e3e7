"""All the content that a game is played with."""

from collections.abc import Iterable, Mapping

from attrs import field, frozen

from engine.schema.classes import CastingTable, Class
from engine.schema.composer import Improvising, Lexicon, Material, Scale, Twist, Working
from engine.schema.conditions import Alteration, Condition
from engine.schema.deeds import Feat, Spell
from engine.schema.effects import Alter, Effect
from engine.schema.features import Feature
from engine.schema.gear import Item, Relic, Template, Trait
from engine.schema.journey import Calling, Difficulty, Journey, Land, RoadEvent, Start, Vow
from engine.schema.profile import Profile
from engine.schema.progression import Companion, Progression
from engine.schema.rules import Rules


@frozen(kw_only=True, eq=False, repr=False)
class Rulebook:
    rules: Rules
    tables: Mapping[str, CastingTable]
    classes: Mapping[str, Class]
    conditions: Mapping[str, Condition]
    alterations: Mapping[str, Alteration]
    features: Mapping[str, Feature]
    """For the codex. Whatever has a feature holds its own copy, with the parameters filled in."""
    feats: Mapping[str, Feat]
    spells: Mapping[str, Spell]
    traits: Mapping[str, Trait]
    items: Mapping[str, Item]
    heroes: Mapping[str, Profile]
    enemies: Mapping[str, Profile]
    improvising: Improvising
    workings: Mapping[str, Working]
    materials: Mapping[str, Material]
    scales: Mapping[str, Scale]
    twists: Mapping[str, Twist]
    lexicon: Lexicon
    journey: Journey
    lands: Mapping[str, Land]
    events: Mapping[str, RoadEvent]
    callings: Mapping[str, Calling]
    difficulties: Mapping[str, Difficulty]
    damage_types: tuple[str, ...] = ()
    progressions: Mapping[str, Progression] = field(factory=dict)
    companions: Mapping[str, Companion] = field(factory=dict)
    templates: Mapping[str, Template] = field(factory=dict)
    relics: Mapping[str, Relic] = field(factory=dict)
    vows: Mapping[str, Vow] = field(factory=dict)
    starts: Mapping[str, Start] = field(factory=dict)

    def alteration_cost(self, id: str) -> int:
        """The MP to reverse an alteration that nobody was seen to make: the least that makes it (I4)."""

        def makes(effects: Iterable[Effect]) -> bool:
            return any(isinstance(each, Alter) and each.alteration == id for each in effects)

        costs = [
            feat.cost
            for feat in self.feats.values()
            if feat.kind in ("micro", "macro") and makes(feat.effects)
        ]
        narrowest = min(scale.cost for scale in self.scales.values())
        costs = costs or [
            max(self.rules.minor_cost[0], working.cost + narrowest)
            for working in self.workings.values()
            for material in self.materials.values()
            if makes((*working.effects, *material.adds.get(working.id, ())))
        ]
        return min(costs, default=self.rules.mutation_cost)

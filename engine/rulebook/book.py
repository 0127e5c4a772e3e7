"""All the content that a game is played with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from attrs import field, frozen

from engine.rulebook.classes import Class, Table
from engine.rulebook.composer import Improvising, Lexicon, Material, Scale, Twist, Working
from engine.rulebook.conditions import Alteration, Condition
from engine.rulebook.deeds import Feat, Spell
from engine.rulebook.gear import Item, Trait
from engine.rulebook.journey import Calling, Difficulty, Happening, Journey, Land
from engine.rulebook.profile import Profile
from engine.rulebook.rules import Rules

if TYPE_CHECKING:
    from engine.creatures.sheet import Sheet


@frozen(kw_only=True, eq=False, repr=False)
class Rulebook:
    rules: Rules
    tables: Mapping[str, Table]
    classes: Mapping[str, Class]
    conditions: Mapping[str, Condition]
    alterations: Mapping[str, Alteration]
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
    events: Mapping[str, Happening]
    callings: Mapping[str, Calling]
    difficulties: Mapping[str, Difficulty]

    enemy_sheets: dict[str, Sheet] = field(init=False, factory=dict)
    """Filled as enemies are first summoned or shown."""

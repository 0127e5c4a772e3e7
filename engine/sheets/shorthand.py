"""The fields that are short ways to write a feature, spelt out. The rules know only the features."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from attrs import evolve

from engine.dice import Dice
from engine.model.creature import LastingHarm
from engine.schema.book import Rulebook
from engine.schema.conditions import Alteration, Condition
from engine.schema.effects import Grow, Mark, Restore, Transform
from engine.schema.facts import Test
from engine.schema.features import Attachment, Feature, Modifier, Stat, Stats, Trigger
from engine.schema.fields import ATTRIBUTES, Attribute
from engine.schema.gear import Trait
from engine.schema.profile import Attack, Profile
from engine.schema.rules import Rules

MELEE, RANGED, WEAPON = Test("melee"), Test("ranged"), Test("weapon")
NEGATIVE_LEVEL: dict[Stat, int] = {"attack": -1, "saves": -1, "checks": -1, "cmd": -1, "hp": -5}
ABOVE_ZERO, WOUNDED = Test("hp", comparison=">"), Test("hp percent", comparison="<", number=100)
DEFENCE_FEATURES = ("defences", "fast-healing", "regeneration")
SEARED = "seared"
"""The mark that stops regeneration until its bearer's next turn has begun."""

NUMBERS: dict[str, tuple[Stat, tuple[Test, ...]]] = {
    "ac": ("ac", ()),
    "armour": ("armour", ()),
    "natural": ("natural", ()),
    "ac_melee": ("ac", (MELEE,)),
    "ac_ranged": ("ac", (RANGED,)),
    "attack": ("attack", ()),
    "melee": ("attack", (MELEE,)),
    "damage": ("damage", ()),
    "fort": ("fort", ()),
    "ref": ("ref", ()),
    "will": ("will", ()),
    "saves": ("saves", ()),
    "death_save": ("saves", (Test("tag", ("death",)),)),
    "checks": ("checks", ()),
    "initiative": ("initiative", ()),
    "strength": ("str", ()),
    "dexterity": ("dex", ()),
    "dr": ("dr", ()),
    "sr": ("sr", ()),
    "miss": ("miss", ()),
    "blur": ("blur", ()),
}


def _modifiers(stats: Stats) -> Iterator[Modifier]:
    for name, (stat, tests) in NUMBERS.items():
        if amount := getattr(stats, name):
            yield Modifier(stat=stat, amount=amount, tests=tests, type=stats.type)
    for type, amount in stats.resist.items():
        yield Modifier(stat="resist", amount=amount, of=(type,))
    if stats.immune:
        yield Modifier(stat="immune", of=tuple(sorted(stats.immune)))
    if stats.vulnerable:
        yield Modifier(stat="vulnerable", of=tuple(sorted(stats.vulnerable)))
    if stats.stops:
        yield Modifier(stat="stops", of=tuple(sorted(stats.stops)))


@lru_cache(maxsize=1024)
def features_of(attachment: Attachment, shake_dc: int) -> tuple[Feature, ...]:
    """The feature that a condition, alteration, trait or item is, and then those that it lists."""
    modifiers = [*_modifiers(attachment.stats), *attachment.modifiers]
    triggers = [
        Trigger(when="hit", tests=(WEAPON,), effects=(edge,), dc=shake_dc, quiet=True)
        for edge in attachment.stats.edge
    ]
    if isinstance(attachment, Condition):
        if tick := attachment.each_turn:
            name = attachment.name.lower() if tick.type == "physical" else tick.type
            triggers.append(
                Trigger(when="turn-start", tests=(Test("losing hp"),), effects=(tick,), name=name, quiet=True)
            )
        for type, reaction in attachment.reactions.items():
            tests = (Test("damage", (type,)),)
            effect = Transform(condition=attachment.id, into=reaction.becomes, text=reaction.text)
            triggers.append(Trigger(when="exposed", tests=tests, effects=(effect,), quiet=True))
            if reaction.boost != 1:
                modifiers.append(Modifier(stat="damage-taken", times=reaction.boost, tests=tests))
    elif isinstance(attachment, Alteration):
        # Alterations never stack with each other (I3), which is what a shared type means.
        modifiers = [
            evolve(each, type="alteration") if each.type == "untyped" else each for each in modifiers
        ]
    own = Feature(
        id=attachment.id,
        name=attachment.name,
        modifiers=tuple(modifiers),
        triggers=(*triggers, *attachment.triggers),
        grants=(*(attachment.feats if isinstance(attachment, Trait) else ()), *attachment.grants),
    )
    return own, *attachment.features


def riders_of(attack: Attack) -> Feature:
    triggers = tuple(
        Trigger(when="hit", save=rider.save, dc=rider.dc or None, effects=rider.effects, quiet=True)
        for rider in (attack, *attack.also)
        if rider.effects
    )
    return Feature(id=f"attack {attack.name}", name=attack.name, triggers=triggers)


def lasting_harm(harm: LastingHarm, scores: Mapping[Attribute, int]) -> Feature:
    """Damage costs a point of modifier for each whole 2, and drain lowers the score itself (P6)."""
    modifiers = []
    for name, damage, drain in zip(ATTRIBUTES, harm.damage, harm.drain, strict=True):
        if steps := damage // 2 + scores[name] // 2 - (scores[name] - drain) // 2:
            modifiers.append(Modifier(stat=name, amount=-2 * steps, source="ability damage"))
    for stat, each in NEGATIVE_LEVEL.items() if harm.levels else ():
        modifiers.append(Modifier(stat=stat, amount=each * len(harm.levels), source="negative levels"))
    return Feature(id="harm", name="Lasting harm", modifiers=tuple(modifiers))


def type_features(profile: Profile, book: Rulebook) -> list[Feature]:
    """The traits of its kind and its subtypes, but for any that it lists itself."""
    kind = profile.true_kind
    ids = (book.rules.type_features.get(each) for each in (kind, *profile.subtypes))
    own = {each.id for each in profile.features}
    return [book.features[id] for id in dict.fromkeys(ids) if id and id not in own]


def profile_features(profile: Profile, hp: int, rules: Rules) -> Iterator[Feature]:
    """What a creature's own fields come to. `hp` is its full health."""
    undead = profile.true_kind == "undead"
    immune = profile.immune.union(
        rules.undead_immune if undead else (), rules.mindless_immune if profile.mindless else ()
    )
    stats = Stats(sr=profile.sr, resist=profile.resist, immune=immune, vulnerable=profile.vulnerable)
    yield Feature(id="defences", name="Defences", modifiers=(*_modifiers(stats), *_reduction(profile)))
    if keywords := (*profile.subtypes, *profile.senses, *(["mindless"] if profile.mindless else [])):
        yield Feature(id="nature", name="Nature", modifiers=(Modifier(stat="keywords", of=keywords),))
    if profile.fast_healing:
        healing = _healing(profile.fast_healing, "fast healing", WOUNDED if rules.anvil else ABOVE_ZERO)
        yield Feature(id="fast-healing", name="Fast healing", triggers=(healing,))
    if profile.regeneration:
        yield _regeneration(profile)
    if profile.on_death:
        trigger = Trigger(when="dies", feats=profile.on_death, free=True, limit="once", quiet=True)
        yield Feature(id="on-death", name="On death", triggers=(trigger,))
    for phase in sorted(profile.phases, key=lambda each: -each.at):
        trigger = Trigger(
            when="hurt",
            tests=(Test("standing"), Test("hp", comparison="<=", number=int(hp * phase.at))),
            effects=(Grow(feats=phase.feats, traits=phase.traits, text=phase.text),),
            feats=(phase.opening,) if phase.opening else (),
            free=True,
            limit="once",
            quiet=True,
        )
        yield Feature(id=f"phase at {phase.at:g}", name="Phase", triggers=(trigger,))


def own_dr(profile: Profile) -> int:
    """A weakened creature's DR shrinks with it, but a strengthened one's doesn't grow."""
    return round(profile.dr * min(1.0, profile.might))


def _reduction(profile: Profile) -> list[Modifier]:
    """Only the best DR counts, so one that needs all of some qualities is one modifier for each."""
    bypass = tuple(sorted(profile.dr_bypass))
    groups = [(each,) for each in bypass] if profile.dr_needs_all and bypass else [bypass]
    return [
        Modifier(stat="dr", amount=dr, tests=(Test("quality", group, negated=True),) if group else ())
        for group in groups
        if (dr := own_dr(profile))
    ]


def _healing(amount: int, name: str, test: Test) -> Trigger:
    effect = Restore(meter="hp", dice=Dice(flat=amount))
    return Trigger(when="turn-start", tests=(test, WOUNDED), effects=(effect,), name=name, quiet=True)


def _regeneration(profile: Profile) -> Feature:
    stops, seared = Test("damage", tuple(sorted(profile.regeneration_stops))), Test("marked", (SEARED,))
    banes = [stops, *(Test("quality", (each,)) for each in sorted(profile.regeneration_bypass))]
    unseared = evolve(seared, negated=True)
    return Feature(
        id="regeneration",
        name="Regeneration",
        modifiers=(
            Modifier(stat="deathless", tests=(unseared, *(evolve(each, negated=True) for each in banes))),
        ),
        triggers=(
            _healing(profile.regeneration, "regeneration", unseared),
            Trigger(when="turn-start", tests=(seared,), effects=(Mark(mark=SEARED, clear=True),), quiet=True),
            *(
                Trigger(when="damaged", tests=(each,), effects=(Mark(mark=SEARED),), quiet=True)
                for each in banes
            ),
        ),
    )

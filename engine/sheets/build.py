"""From a profile to a sheet: the derived numbers of C2 and V1 to V3, unless the file sets them (C3)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import copysign

from attrs import evolve

from engine.errors import RuleError
from engine.model.might import Might, might_of, with_might
from engine.model.sheet import Ability, Blow, Sheet, Totals, Training
from engine.names import numbered
from engine.schema.book import Rulebook
from engine.schema.classes import TOP_LEVEL
from engine.schema.deeds import Feat
from engine.schema.effects import Grow
from engine.schema.features import Feature
from engine.schema.fields import SIZES, STEP, TENTHS, Attribute, Save, Size
from engine.schema.gear import Item, Trait
from engine.schema.profile import Profile
from engine.schema.rules import Rules
from engine.sheets.abilities import fit_feat, fit_feature, fit_spell
from engine.sheets.class_features import class_features, hit_die, progressions, unarmed_damage
from engine.sheets.extents import with_its_extents
from engine.sheets.shorthand import features_of, profile_features, type_features
from engine.sheets.spellcasting import (
    anima_and_memory,
    carried_spells,
    casters_of,
    castings,
    metamagic_abilities,
)
from engine.sheets.totals import add_up
from engine.sheets.weapons import routines

SAVE_ATTRIBUTES: dict[Save, Attribute] = {"fort": "con", "ref": "dex", "will": "wis"}


@lru_cache(maxsize=256)
def enemy_sheet(id: str, book: Rulebook) -> Sheet:
    return build_sheet(book.enemies[id], book)


def build_sheet(profile: Profile, book: Rulebook) -> Sheet:
    """Raises `RuleError` for a profile that the rules don't allow."""
    rules = book.rules
    classes = _classes(profile)
    level = sum(classes.values()) or profile.level or 1
    scores: dict[Attribute, int] = {
        "str": profile.strength,
        "dex": profile.dexterity,
        "con": profile.constitution,
        "int": profile.intelligence,
        "wis": profile.wisdom,
        "cha": profile.charisma,
    }
    might, templates = might_of(profile.might, rules), [book.templates[id] for id in profile.templates]
    training = Training(
        level=level,
        modifiers={name: (score - 10) // 2 for name, score in scores.items()},
        base_attack=sum(int(book.classes[id].base_attack * levels) for id, levels in classes.items())
        if profile.bab is None
        else profile.bab,
        attack=profile.attack,
        dc=profile.dc,
        might=evolve(might, dc=might.dc + sum(each.dc for each in templates)),
        hd=profile.hd or level,
    )
    items = [book.items[id] for id in profile.items]
    gear: list[Trait] = [*(book.traits[id] for id in dict.fromkeys(profile.traits))]
    gear += [book.relics[id] for id in dict.fromkeys(profile.relics)]
    gear += {item.id: item for item in items}.values()
    kind = profile.true_kind

    hp = profile.hp or _health(classes, training, book)
    hp = with_might(hp + training.hd * sum(each.hp_per_hd for each in templates), profile.might)
    own = _with_distinct_ids(
        [
            *profile_features(profile, hp, rules),
            *type_features(profile, book),
            *class_features(profile, classes, level, book),
        ]
    )
    carried = [feature for piece in gear for feature in features_of(piece, rules.shake_dc)]

    attacks = routines(profile, training, items, book, unarmed_damage(classes, book))
    training = evolve(training, weapons=tuple(blow for routine in attacks for blow in routine))
    granted = [
        (feat, each.level or level)
        for each in own + carried
        for feat in (*(book.feats[id] for id in each.grants), *with_its_extents(each).actions)
    ]
    abilities, single = _feats(profile, classes, training, attacks, items, granted, book)
    if later := [(book.feats[id], level) for id in _later_feats(own + carried, book)]:
        _feats(
            profile, classes, training, attacks, items, later, book
        )  # raises now what would fail in a fight
    # Gear doesn't scale with its bearer's might.
    features = [fit_feature(each, training, book, single.blows) for each in own]
    features += [fit_feature(each, evolve(training, might=Might()), book, single.blows) for each in carried]
    added = add_up({}, features)
    base = _base(profile, classes, training, added, book)
    for template in templates:
        features += [
            fit_feature(each, training, book, single.blows) for each in features_of(template, rules.shake_dc)
        ]
    casters = casters_of(classes, training, book)
    ap, memory = anima_and_memory(profile, level, casters, gear, book)
    spells, notes = castings(profile, bool(classes), training, casters, memory, book)
    for id, casting in spells.items():
        spell = book.spells[id]

        if id in profile.spell_dcs or casting.spell_like:
            uses = profile.spell_like.get(id) or None if casting.spell_like else spell.uses
            spell = evolve(spell, dc=profile.spell_dcs.get(id, spell.dc), uses=uses)
        if "spellstrike" in added.can and (spell.attack, spell.reach) == ("touch", "melee") and single.melee:
            spell = evolve(spell, attack="weapon") if spell.aim == "foe" and not casting.spell_like else spell
        if id in abilities:  # a drider has a web, and the spell too
            other = numbered(id, {*abilities, *spells})[0]
            abilities[other] = evolve(abilities[id], id=other)
        abilities[id] = fit_spell(spell, casting, training, rules, single.blows[0])
    abilities |= {each.id: each for each in metamagic_abilities(profile, training, book, single.blows[0])}
    abilities |= {each.id: each for each in carried_spells(profile, training, book, single.blows[0])}
    _check_spell_lists(profile)

    sp, mp = _points(profile, classes, level, book)
    sp = sp if profile.sp is None else profile.sp
    mp = mp + sum(piece.mp for piece in gear) if profile.mp is None else profile.mp
    stats, tier = add_up(base, features), profile.mythic_tier
    power = rules.mythic_power + rules.mythic_power_per_tier * tier if tier else 0
    nimble = max(0, training.modifiers["dex"])
    if profile.flat_ac is not None:
        ac = stats.ac + stats.armour + stats.natural - training.might.ac
        nimble = max(0, ac - profile.flat_ac - stats.rare.get("dodge", 0))
    return Sheet(
        book=book,
        profile=profile,
        classes=classes,
        training=training,
        level=level,
        hd=training.hd,
        kind=kind,
        companions=tuple((each.companion, each.level or level) for each in own if each.companion),
        nimble=nimble,
        notes=notes,
        scores=scores,
        hp=hp,
        sp=0 if rules.anvil and not rules.exertion else sp,
        mp=0 if rules.anvil and not rules.improvised else mp,
        ap=ap,
        reserve=ap - int(ap * rules.open_share / TENTHS) * TENTHS,
        memory=memory,
        mythic_power=power if profile.mythic_power is None else profile.mythic_power,
        base=base,
        features=tuple(features),
        stats=stats,
        casters=casters,
        pools=profile.pools,
        crystals=tuple(item for item in items if item.kind == "crystal"),
        attuned=frozenset(profile.attuned).union(*(piece.attunes for piece in gear)),
        true_nature=any(piece.true_nature for piece in gear),
        improvises=bool(classes) and rules.improvised,
        abilities=abilities,
        attacks=tuple(
            sorted(
                (each for each in abilities.values() if each.force and not each.needs_ground),
                key=_hardest_first,
            )
        ),
        single=single,
        reach=single.blows[0].reach
        if single.melee and (profile.reach or single.blows[0].reach > STEP)
        else 0,
    )


def _with_distinct_ids(features: Sequence[Feature]) -> list[Feature]:
    """A feature may be listed twice with other parameters, and each then has its own limits."""
    found: dict[str, Feature] = {}
    for feature in features:
        id = numbered(feature.id, found)[0] if feature.id in found else feature.id
        found[id] = evolve(feature, id=id)
    return list(found.values())


def _later_feats(features: Sequence[Feature], book: Rulebook) -> list[str]:
    """The feats that its triggers may add to its sheet."""
    effects = [effect for feature in features for each in feature.triggers for effect in each.effects]
    growths = [effect for effect in effects if isinstance(effect, Grow)]
    traits = [book.traits[id] for growth in growths for id in growth.traits]
    return [id for growth in growths for id in growth.feats] + [id for each in traits for id in each.feats]


def _hardest_first(attack: Ability) -> tuple[float, int, bool, bool, str]:
    """Among equals, the cheaper and then the melee one: the order in which a file lists them says nothing."""
    force = attack.force * (1 if attack.deed.area == "one" else 2)
    return -force, attack.cost, not attack.melee, not attack.full, attack.id


def _classes(profile: Profile) -> dict[str, int]:
    if profile.calling and profile.classes:
        raise RuleError("classes", "give either class or classes, not both")
    classes = {profile.calling: profile.level or 1} if profile.calling else dict(profile.classes)
    total = sum(classes.values())
    if total > TOP_LEVEL:
        field = "level" if profile.calling else "classes"
        raise RuleError(field, f"class levels end at {TOP_LEVEL}, and these come to {total}")
    if classes and profile.level not in (None, total):
        raise RuleError("level", f"is {profile.level}, but the classes' levels come to {total}")
    return classes


def _health(classes: Mapping[str, int], training: Training, book: Rulebook) -> int:
    house = book.rules.hp_per_level
    if book.rules.anvil and house is None and classes:
        first, *later = [hit_die(id, book) for id, n in classes.items() for _ in range(n)]
        rolled = first + sum(die + 1 for die in later) // 2
        return max(training.level, rolled + training.level * training.modifiers["con"])
    steps = [book.classes[id].hp if house is None else house for id, n in classes.items() for _ in range(n)]
    return book.rules.base_hp + sum(steps[1:])


def _points(profile: Profile, classes: Mapping[str, int], level: int, book: Rulebook) -> tuple[int, int]:
    rules = book.rules
    stamina, magic = profile.stamina_points, profile.magic_points
    share = rules.first_points + rules.level_points * (level - 1) if classes else 0
    left = share - (stamina or 0) - (magic or 0)
    if left < 0:
        holder = f"a level {level} hero has" if classes else "a creature with no class has"
        field = "stamina_points" if magic is None else "magic_points"
        raise RuleError(field, f"{share - left} points are shared out, but {holder} {share} (V2)")
    if not classes:
        return rules.base_sp, rules.base_mp
    first = book.classes[next(iter(classes))]
    if (stamina is None) != (magic is None):
        to_stamina = left if stamina is None else 0
    else:
        to_stamina = left // 2 if first.mp > first.sp else left - left // 2
    return (
        rules.base_sp + first.sp + (stamina or 0) + to_stamina,
        rules.base_mp + first.mp + (magic or 0) + left - to_stamina,
    )


def bulk_of(size: Size) -> int:
    """The size modifier to CMB and CMD, which AC and attacks lose."""
    steps = SIZES[size]
    return steps and int(copysign(2 ** (abs(steps) - 1), steps))


def _base(
    profile: Profile, classes: Mapping[str, int], training: Training, features: Totals, book: Rulebook
) -> dict[str, int]:
    """Its stats before any feature. A total that the file sets includes what its features always add."""
    rules, modifiers, might = book.rules, training.modifiers, training.might

    def save(name: Save) -> int:
        base = sum(
            rules.good_save + levels // 2 if name in book.classes[id].good else levels // 3
            for id, levels in classes.items()
        )
        return (base if classes else training.level // 3) + modifiers[SAVE_ATTRIBUTES[name]]

    def base(given: int | None, derived: int, added: int) -> int:
        return derived if given is None else given - added

    touch = rules.base_ac + modifiers["dex"] + features.ac
    ac = touch + features.armour + features.natural if profile.ac is None else profile.ac
    touch = min(ac, touch) if profile.touch_ac is None else profile.touch_ac
    size = SIZES[profile.size]
    bulk = bulk_of(profile.size)
    # A creature that is written with no class and no base attack fights as most monsters do.
    skill = (
        training.base_attack
        if classes or profile.bab is not None
        else 3 * (profile.hd or training.level) // 4
    )
    cmb = skill + bulk + modifiers["dex" if size <= SIZES["tiny"] else "str"]
    cmd = rules.base_ac + skill + bulk + modifiers["str"] + modifiers["dex"]
    return {
        "cmb": base(profile.cmb, cmb, features.rare.get("cmb", 0)) + might.attack,
        "cmd": base(profile.cmd, cmd + features.ac, features.rare.get("cmd", 0)) + might.ac,
        "ac": touch - features.ac + might.ac,
        "natural": ac - touch - features.armour - features.natural,
        "fort": base(profile.fort, save("fort"), features.fort) + might.saves,
        "ref": base(profile.ref, save("ref"), features.ref) + might.saves,
        "will": base(profile.will, save("will"), features.will) + might.saves,
        "initiative": base(profile.initiative, modifiers["dex"], features.initiative),
    }


def _feats(
    profile: Profile,
    classes: Mapping[str, int],
    training: Training,
    attacks: Sequence[tuple[Blow, ...]],
    items: Sequence[Item],
    granted: Sequence[tuple[Feat, int]],
    book: Rulebook,
) -> tuple[dict[str, Ability], Ability]:
    """Each `granted` feat has the level that it works at."""
    rules = book.rules
    strike, *others = attacks
    shots = next((blows for blows in others if not blows[0].melee), ())
    abilities: dict[str, Ability] = {}
    for blows in strike, *others:
        feat = book.feats[rules.melee_feat if blows is strike or blows[0].melee else rules.ranged_feat]
        id = numbered(feat.id, abilities)[0]
        name = " and ".join(dict.fromkeys(blow.name for blow in blows)) if profile.attacks else feat.name
        name = name[:1].upper() + name[1:]
        if any(each.name == name for each in abilities.values()):
            name += f" ({id})"
        abilities[id] = evolve(fit_feat(feat, training, rules, blows), id=id, name=name, full=True)
    single = evolve(abilities[rules.melee_feat], full=False)
    if len(strike) > 1:
        single = abilities[rules.single_feat] = fit_feat(
            book.feats[rules.single_feat], training, rules, strike[:1]
        )

    ids = [*(id for each in classes for id in book.classes[each].feats), *profile.feats]
    ids += rules.class_feats if classes else ()
    printed = {each.known_as: each for each in book.feats.values() if each.known_as} if rules.anvil else {}
    granted = [(feat, level) for feat, level in granted if feat.levels[0] <= level <= feat.levels[1]]
    listed = [printed.get(id, book.feats[id]) for id in ids]
    if rules.anvil:
        # A class's printed power takes the place of the joined game's feat of that name.
        listed = [each for each in listed if all(each.id != feat.id for feat, _ in granted)]
    daily = any(each.daily_feats for each, _ in progressions(classes, book))
    for feat, level in *((each, training.level) for each in listed), *granted:
        id, in_place = (
            feat.known_as or feat.id,
            feat.id not in book.feats or feat not in (book.feats[feat.id],),
        )
        if feat.kind == "trigger":
            raise RuleError("feats", f"{id} fires by itself; list it in a trigger, or under on_death")
        if in_place:
            feat.hold_to(rules)
            id = numbered(id, abilities)[0]
        elif id in abilities:
            continue
        elif daily and feat.id in profile.feats and _has_no_meter(feat, rules) and not feat.known_as:
            feat = evolve(feat, uses=feat.uses or max(1, (rules.daily_points + level) // feat.cost))
        elif feat.kind in ("micro", "macro") and not rules.improvised:
            continue
        blows = shots if feat.reach == "ranged" and shots else strike
        if (
            feat.attack == "weapon"
            and not feat.dice
            and feat.reach
            and (feat.reach == "melee") != blows[0].melee
        ):
            if feat.known_as or feat.id not in ids:
                continue  # a printed or a granted feat may be had without the weapon for it
            if feat.reach == "ranged":
                raise RuleError("feats", f"{id} needs a ranged weapon or attack")
        weapon = blows if feat.full else [evolve(blows[0], feat=feat.name)]
        abilities[id] = fit_feat(
            feat, training if level == training.level else evolve(training, level=level), rules, weapon
        )
        if id != abilities[id].id:
            abilities[id] = evolve(abilities[id], id=id)
        if feat.kind == "item":
            stock = sum(id in item.feats + item.grants for item in items)
            abilities[id] = evolve(abilities[id], stock=stock, simple=False)
    return abilities, single


def _has_no_meter(feat: Feat, rules: Rules) -> bool:
    """A plain printed manoeuvre or attack stays free, as in Pathfinder."""
    if feat.kind in ("micro", "macro"):
        return not rules.improvised
    return feat.kind == "major" and not rules.exertion


def _check_spell_lists(profile: Profile) -> None:
    for field, ids in ("second_nature", profile.second_nature), ("attuned", profile.attuned):
        for id in ids:
            if id not in profile.spells:
                raise RuleError(field, f"{id} is not among its spells")
    if profile.mythic and not profile.mythic_tier:
        raise RuleError("mythic", "mythic powers need a mythic_tier of 1 or more (Y1)")

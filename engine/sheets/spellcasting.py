"""What a sheet's classes give it: anima (A1, A2, A9, Y4), Memory (M1, M2) and access (M4 to M6)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from engine.dice import Dice
from engine.errors import Refusal, RuleError
from engine.model.sheet import Ability, Blow, Caster, Casting, Price, Sheet, Training
from engine.names import slug
from engine.schema.book import Rulebook
from engine.schema.deeds import Spell
from engine.schema.effects import Damage, Effect
from engine.schema.fields import TENTHS, Tenths
from engine.schema.gear import Trait
from engine.schema.profile import MetamagicFeat, Profile
from engine.schema.rules import Rules
from engine.sheets.abilities import MENTAL, fit_spell

TOP_SPELL_LEVEL, MAX_MEMORY = 9, 9999


EMPOWERED = 1.5


def casters_of(classes: Mapping[str, int], training: Training, book: Rulebook) -> tuple[Caster, ...]:
    """The classes that have reached a spell level."""
    found = []
    for id, level in classes.items() if book.rules.ruleset != "waystone" else ():
        calling = book.classes[id]
        if calling.table and (usual := (table := book.tables[calling.table]).usual_level(level)):
            if not (table.known if calling.access == "known" else table.memory):
                lacking = "known" if calling.access == "known" else "memory"
                raise RuleError("class", f"the {id}'s table, {table.id}, has no {lacking} rows")
            known = table.known[level - 1] if calling.access == "known" else ()
            modifier = training.modifiers[calling.attribute]
            found.append(
                Caster(calling=calling, level=level, modifier=modifier, usual_level=usual, known=known)
            )
    return tuple(found)


def anima_and_memory(
    profile: Profile, level: int, casters: Sequence[Caster], gear: Sequence[Trait], book: Rulebook
) -> tuple[Tenths, int]:
    rules = book.rules
    if rules.ruleset == "waystone":
        return 0, 0
    counted = level + rules.tier_levels * profile.mythic_tier + sum(piece.bonus_cap for piece in gear)
    cap = min(TOP_SPELL_LEVEL, (counted + 1) // 2)
    ap, memory = _potency(profile, casters, rules), 0
    for caster in casters:
        assert caster.calling.table
        table = book.tables[caster.calling.table]
        slots = {n: (caster.modifier - n) // 4 + 1 for n in range(1, min(caster.modifier, cap) + 1)}
        ap += table.ap[caster.level - 1] + sum(n * count for n, count in slots.items())
        if caster.calling.access != "known":
            memory += table.memory[caster.level - 1] + sum((n + 1) * count for n, count in slots.items())
    if casters:
        ap += sum(piece.ap for piece in gear)
    if profile.true_kind == "undead":
        ap = int(ap * rules.undead_anima)
    return (
        ap * TENTHS if profile.ap is None else round(profile.ap * TENTHS),
        memory if profile.memory is None else profile.memory,
    )


def _potency(profile: Profile, casters: Sequence[Caster], rules: Rules) -> int:
    """Each class counts its own picks (Y4). Those that `potency` leaves go to the class that has most."""
    total = 0
    if strays := profile.potency.keys() - {caster.calling.id for caster in casters}:
        raise RuleError("potency", f"{profile.name} casts no spells as a {min(strays)} (Y4)")
    for magic in ("arcane", "divine"):
        picks = sorted(
            profile.potency.get(each.calling.id, 0) for each in casters if each.calling.magic == magic
        )
        left = profile.mythic.count(f"{magic}-potency") - sum(picks)
        if left < 0:
            raise RuleError("potency", f"shares out more picks of {magic}-potency than mythic lists (Y4)")
        if left and not picks:
            raise RuleError("mythic", f"{magic}-potency needs a class that casts {magic} spells (Y4)")
        for taken in [*picks[:-1], picks[-1] + left] if picks else ():
            gain = 0
            for time in range(taken):
                gain = rules.potency[time] if time < len(rules.potency) else gain + rules.potency_step
                total += gain
    return total


def castings(
    profile: Profile,
    classed: bool,
    training: Training,
    casters: Sequence[Caster],
    memory: int,
    book: Rulebook,
) -> tuple[dict[str, Casting], tuple[str, ...]]:
    """How it casts each of its spells and spell-like abilities, with any notes for its owner."""
    spells = [book.spells[id] for id in dict.fromkeys(profile.spells)]
    spells = [
        evolve(
            each,
            level=profile.bonus_spells[each.id],
            levels={},
            lists=tuple(one.calling.id for one in casters),
        )
        if each.id in profile.bonus_spells and classed
        else each
        for each in spells
    ]
    if book.rules.ruleset == "waystone":
        lost = spells or profile.spell_like or profile.constant
        return {}, (f"{profile.name} has no spells under Waystone's rules.",) if lost else ()
    notes: tuple[str, ...] = ()
    if not classed:
        found = {spell.id: _innate(spell, profile, training, book) for spell in spells}
    else:
        try:
            found = _by_class(profile, spells, casters, memory, book)
        except RuleError as error:
            found, notes = _as_they_were(profile, spells, casters, memory, book, error)
    if profile.caster_level:
        found = {id: evolve(each, caster_level=profile.caster_level) for id, each in found.items()}
    for id in profile.spell_like:
        found[id] = _spell_like(book.spells[id], profile, training, book)
    return found, notes


def _spell_like(spell: Spell, profile: Profile, training: Training, book: Rulebook) -> Casting:
    level = profile.spell_like_level or profile.caster_level or training.level
    return evolve(
        _innate(spell, profile, training, book), spell_like=True, caster_level=level, attribute="cha"
    )


def metamagic_abilities(
    profile: Profile, training: Training, book: Rulebook, weapon: Blow
) -> Iterator[Ability]:
    """Each is an ability of its own, such as `quickened-fireball`. The feats change only its damage dice."""
    for each in profile.metamagic if book.rules.ruleset != "waystone" else ():
        spell = book.spells[each.spell]
        casting = _spell_like(spell, profile, training, book)
        name = f"{' '.join(each.feats)} {spell.name}".capitalize()
        spell = evolve(
            spell,
            id=slug(name),
            name=name,
            dc=profile.spell_dcs.get(spell.id, spell.dc),
            uses=each.uses or None,
            swift=spell.swift or "quickened" in each.feats,
            omen="",
            effects=tuple(
                _strengthened(effect, each.feats, casting.caster_level) for effect in spell.effects
            ),
        )
        yield fit_spell(spell, casting, training, book.rules, weapon)


def carried_spells(profile: Profile, training: Training, book: Rulebook, weapon: Blow) -> Iterator[Ability]:
    """Each is an ability such as `wand-of-magic-missile`, which costs nothing but a charge."""
    for each in profile.carried if book.rules.ruleset != "waystone" else ():
        spell = book.spells[each.spell]
        name, bottled = f"{each.kind.capitalize()} of {spell.name.lower()}", each.kind in ("potion", "oil")
        casting = evolve(
            _spell_like(spell, profile, training, book),
            caster_level=each.caster_level or max(1, 2 * spell.level - 1),
        )
        # An item's maker is taken to have had the least score that can cast it.
        spell = evolve(spell, id=slug(name), name=name, dc=book.rules.base_dc + spell.level * 3 // 2)
        if bottled and spell.aim != "foe":
            spell = evolve(spell, area="one", range="touch", burst=None, among=None, cone=None, line=None)
        ability = fit_spell(spell, casting, training, book.rules, weapon)
        yield evolve(ability, stock=each.count, fuel="none", cost=0, price=Price(), item=each.kind)


def _strengthened(effect: Effect, feats: Sequence[MetamagicFeat], level: int) -> Effect:
    if not isinstance(effect, Damage):
        return effect
    dice = effect.dice_at(level)
    dice = Dice(flat=dice.high) if "maximized" in feats else dice
    return evolve(
        effect, dice=dice.scaled(EMPOWERED) if "empowered" in feats else dice, per_levels=0, add_level=0
    )


def _as_they_were(
    profile: Profile,
    spells: Sequence[Spell],
    casters: Sequence[Caster],
    memory: int,
    book: Rulebook,
    error: RuleError,
) -> tuple[dict[str, Casting], tuple[str, ...]]:
    """A hero who was sound before some spells were corrected keeps them at their former level and lists."""

    def former(spell: Spell) -> Spell:
        level = spell.level if spell.former_level is None else spell.former_level
        return evolve(spell, level=level, levels={}, lists=(*spell.lists, *spell.former_lists))

    try:
        found = _by_class(profile, [*map(former, spells)], casters, memory, book)
    except RuleError:
        raise error from None
    note = f"{profile.name} keeps its spells at their former levels and lists. As printed, {error.cause}."
    return found, (note,)


def _by_class(
    profile: Profile, spells: Sequence[Spell], casters: Sequence[Caster], memory: int, book: Rulebook
) -> dict[str, Casting]:
    found = {}
    known: Counter[tuple[str, int]] = Counter()
    # Spells that only one class can take choose first, so that a shared one never crowds them out.
    for spell in sorted(spells, key=lambda spell: len(able_to_cast(spell, casters))):
        bonus = spell.id in profile.bonus_spells
        caster = _choose_caster(spell, casters, Counter() if bonus else known, book.rules)
        calling = caster.calling
        level = spell.level_for(calling.id)
        known[calling.id, level] += not bonus
        assert calling.magic
        found[spell.id] = Casting(
            level=level,
            caster_level=caster.level,
            attribute=calling.attribute,
            magic=calling.magic,
            burn=book.rules.own_burn if calling.own_power else level,
            usual=level <= caster.usual_level,
            from_book=calling.access == "book",
            spontaneous=spell.category is not None and spell.category == calling.spontaneous,
            resistible=spell.resistible,
            memory=0 if calling.access == "known" else book.rules.spell_memory + level,
        )
    if (taken := sum(casting.memory for casting in found.values())) > memory:
        raise RuleError("spells", f"these spells take {taken} Memory, and {profile.name} has {memory} (M2)")
    return {spell.id: found[spell.id] for spell in spells}


def unlisted_spell(sheet: Sheet, id: str, level: int, rules: Rules, *, anyway: bool = False) -> Ability:
    """A spell that only costs what one of its level would cost this caster, or `anyway`, any caster."""
    name = id.replace("-", " ").capitalize() or f"a level {level} spell"
    spell = Spell(id=id or "spell", name=name, level=level, lists=tuple(sheet.classes), aim="self")
    return borrowed_spell(sheet, spell, rules, anyway=anyway)


def borrowed_spell(sheet: Sheet, spell: Spell, rules: Rules, *, anyway: bool) -> Ability:
    """A spell that is not on the sheet, as its owner would cast it."""
    if not sheet.casters and not sheet.ap:
        raise Refusal(f"{sheet.profile.name} has no anima to cast with.")
    casting = _innate(spell, sheet.profile, sheet.training, sheet.book)
    if sheet.casters:
        try:
            casting = _by_class(sheet.profile, [spell], sheet.casters, MAX_MEMORY, sheet.book)[spell.id]
        except RuleError as error:
            if not anyway:
                raise Refusal(f"{error.cause}.") from None
    return fit_spell(spell, casting, sheet.training, rules, sheet.single.blows[0])


def able_to_cast(spell: Spell, casters: Sequence[Caster]) -> list[Caster]:
    return [
        caster
        for caster in casters
        if caster.calling.id in spell.lists
        and (caster.calling.access == "book" or spell.level_for(caster.calling.id) <= caster.usual_level)
    ]


def level_for(spell: Spell, casters: Sequence[Caster]) -> int:
    """The lowest level at which any of these casters has a spell, or else its usual one."""
    levels = (spell.level_for(caster.calling.id) for caster in able_to_cast(spell, casters))
    return min(levels, default=spell.level)


def _choose_caster(
    spell: Spell, casters: Sequence[Caster], known: Counter[tuple[str, int]], rules: Rules
) -> Caster:
    listed = [caster for caster in casters if caster.calling.id in spell.lists]
    if not listed:
        lists = ", ".join(spell.lists) or "no class"
        raise RuleError(
            "spells", f"{spell.id} is not on the list of a class that it casts in; it is for: {lists}"
        )
    able = able_to_cast(spell, listed)
    if not able:
        caster = listed[0]
        raise RuleError(
            "spells",
            f"{spell.id} is a level {spell.level_for(caster.calling.id)} spell, and a level {caster.level} "
            f"{caster.calling.id} "
            f"is capped at level {caster.usual_level} ({'M6' if caster.known else 'M4'})",
        )

    def level(caster: Caster) -> int:
        return spell.level_for(caster.calling.id)

    def places(caster: Caster) -> int:
        return caster.known[level(caster)] if level(caster) < len(caster.known) else 0

    def merit(caster: Caster) -> tuple[bool, bool, bool, int]:
        gifted = 10 + 2 * caster.modifier + 1 >= rules.casting_score + level(caster)
        return gifted, level(caster) <= caster.usual_level, bool(caster.known), caster.level

    with_room = [
        each for each in able if not each.known or known[each.calling.id, level(each)] < places(each)
    ]
    if not with_room:
        caster = able[0]
        raise RuleError(
            "spells",
            f"{spell.id} is one too many: spells known of level {level(caster)} are {places(caster)} "
            f"for a level {caster.level} {caster.calling.id} (M6)",
        )
    return max(with_room, key=merit)


def _innate(spell: Spell, profile: Profile, training: Training, book: Rulebook) -> Casting:
    divine = bool(spell.lists) and all(book.classes[id].magic == "divine" for id in spell.lists)
    level = spell.level_for(book.rules.innate_levels.get(profile.magic or "arcane", ""))
    return Casting(
        level=level,
        caster_level=training.level,
        attribute=max(MENTAL, key=lambda each: training.modifiers[each]),
        magic=profile.magic or ("divine" if divine else "arcane"),
        burn=level,
        usual=True,
        innate=True,
        resistible=spell.resistible,
    )

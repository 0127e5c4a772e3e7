"""Feats, spells and their effects, described."""

import re
from typing import assert_never

from attrs import evolve

from engine.model.sheet import Ability, Blow, Payload
from engine.rules.deeds.effects import healing_dice
from engine.schema import effects as fx
from engine.schema.book import Rulebook
from engine.schema.deeds import Deed, Feat
from engine.schema.ground import Terrain
from tui.text.facts import condition_name, either, is_a_state, mark_setter, tests_words
from tui.text.rows import Row
from tui.text.words import counted, dice_span, listed, test_name

AREAS = {"one": "", "rank": "a whole rank", "side": "a whole side"}
SHAPES = {
    "one": "",
    "burst": "{}-ft burst",
    "cone": "{}-ft cone",
    "line": "{}-ft line",
    "among": "those within {} ft",
    "path": "all in its path",
}
ONE_OF = {"each foe": "that foe", "each ally": "that ally", "everyone on its side": "that one"}
"""What an effect's tests call each of several that it lands on."""
TERRAIN = ("difficult", "cover", "dark", "fog", "wind", "wall")
_RANK_MOVE = re.compile(r"moves to the (\w+) rank")
MANY = 100
"""So many uses or saves stand for no limit."""
WHOLE_FIGHT = 20
"""So many rounds outlast a fight."""
ENDLESS_DICE = 20
"""Dice that may grow so many times have no cap that a hero would meet."""


def effect_words(
    effect: fx.Effect, book: Rulebook, *, befalls: bool = False, other: str = "the target"
) -> str:
    """If it `befalls` someone, the words follow that someone's name. Its tests call that one `other`."""
    limits = []
    if effect.on == "self" and not befalls:
        limits.append("to the doer")
    if effect.kinds:
        limits.append(f"{listed(effect.kinds)} only")
    if effect.max_level is not None:
        limits.append(f"up to level {effect.max_level}")
    if effect.max_hp is not None:
        limits.append(f"at {effect.max_hp} HP or less")
    if effect.against:
        names = [condition_name(each, book) for each in effect.against[:3]]
        limits.append(f"if {either([*names, 'the like'] if effect.against[3:] else names)}")
    if effect.tests:
        limits.append(tests_words(effect.tests, other, book).removeprefix(", "))
    if effect.if_saved:
        limits.append("only on a save")
    if effect.despite_save:
        limits.append("save or not")
    words = _effect(effect, book)
    if befalls and words:
        words = _predicate(effect, words, book)
    return f"{words} ({', '.join(limits)})" if limits and words else words


def _predicate(effect: fx.Effect, words: str, book: Rulebook) -> str:
    """An effect's `words` from the side of whoever it lands on."""
    match effect:
        case fx.Drain():
            return f"loses {effect.dice} {effect.meter.upper()}{' to the doer' if effect.feeds else ''}"
        case fx.Heal() | fx.Restore():
            return f"regains {words.partition(' ')[2]}"
        case fx.Transform(into=str(into)):
            return f"goes from {condition_name(effect.condition, book)} to {condition_name(into, book)}"
        case fx.Cure():
            return _rid_of((*effect.conditions, *effect.tags), book)
        case fx.Transform():
            return _rid_of((effect.condition,), book)
        case fx.Inflict() if not is_a_state(effect.condition, book):
            return f"gains {words}"
        case fx.Inflict() if not condition_name(effect.condition, book).endswith(("ed", "en")):
            return f"is now {words}"
        case fx.Grow():
            return f"enters {words}"
        case fx.Dispel():
            return f"loses {words.partition(' ')[2]}"
        case fx.Slay():
            return "dies, whatever its HP" if effect.ordinary else f"suffers {words}"
        case fx.Revive():
            return words.replace("raises", "rises", 1)
        case fx.Check(save=None):
            return f"faces {'this ' if effect.percent else ''}{words}"
        case fx.Check():
            inner = "; ".join(
                filter(None, (effect_words(each, book, befalls=True) for each in effect.effects))
            )
            return words.replace(effects_words(effect.effects, book), inner, 1)
        case fx.Move() | fx.Mark() | fx.Split() | fx.Summon() | fx.Intercept() | fx.Restoration():
            return words
        case fx.Cover() | fx.Exert():
            return f"finds that {words}"
        case _:
            return f"gets {words}"


def _rid_of(ids: tuple[str, ...], book: Rulebook) -> str:
    states = either([condition_name(id, book) for id in ids if is_a_state(id, book)])
    things = listed([condition_name(id, book) for id in ids if not is_a_state(id, book)])
    return ", and ".join(
        filter(None, [states and f"is no longer {states}", things and f"is rid of {things}"])
    )


def _effect(effect: fx.Effect, book: Rulebook) -> str:
    match effect:
        case fx.Damage():
            if effect.like:
                return f"the {'dice' if effect.dice_only else 'damage'} of its {effect.like} attack"
            if not effect.dice.high:
                return ""
            gain = "as temporary HP" if effect.temporary else "of it"
            extras = (", ignoring resistance" if effect.pierce else "") + (
                f", and the doer gains {effect.leech:.0%} {gain}" if effect.leech else ""
            )
            return f"{dice_words(effect, effect.type)}{extras}"
        case fx.Heal():
            if book.rules.anvil:
                if effect.printed:
                    return f"heals {dice_words(effect.printed, 'HP')}"
                return f"heals {healing_dice(effect, book.rules)} HP"
            extra = f", and {effect.extra} more HP" if effect.extra.high else ""
            level = f" + level (up to {effect.add_level})" if effect.add_level else ""
            return f"restores {dice_span(book.rules.healing)} HP, SP and MP{extra}{level}"
        case fx.Inflict():
            return _condition_words(effect, book)
        case fx.Cure():
            ids = (*effect.conditions, *effect.tags)
            names = [condition_name(each, book) for each in ids]
            if all(is_a_state(each, book) for each in ids):
                return f"no longer {either(names)}"
            return f"ends {listed(names)}"
        case fx.Dispel():
            if effect.spells:
                return f"ends {dice_words(effect.spells, 'of its spells')}, by a caster level check"
            return "strips every boon"
        case fx.Check():
            inner = effects_words(effect.effects, book)
            if effect.save:
                return f"{inner} ({test_name(effect.save)}{f' {effect.dc}' if effect.dc else ''})"
            if effect.manoeuvre:
                return f"a {effect.manoeuvre} against CMD: {inner}"
            return f"{effect.percent}% of the time: {inner}"
        case fx.Affliction():
            save = f"{test_name(effect.save)}{f' {effect.dc}' if effect.dc else ''}"
            times = f", {effect.times} times" if effect.times and effect.times < MANY else ""
            cure = f", cured by {counted(effect.cure, 'save')}" if effect.cure else ""
            harm = effects_words(effect.effects, book)
            return f"{effect.name} ({save} each {effect.every}{times}{cure}): {harm}"
        case fx.AbilityDamage():
            words = dice_words(effect, f"{effect.ability.upper()} {'drain' if effect.drain else 'damage'}")
            return words + (", fatal at 0" if effect.kills else "")
        case fx.EnergyDrain():
            return f"{effect.dice} negative level{'' if effect.dice.high == 1 else 's'}"
        case fx.Restoration():
            levels = f", and {counted(effect.levels, 'negative level')}" if effect.levels else ""
            return (
                f"heals {effect.dice or 'all'} ability damage{' and drain' if effect.drain else ''}{levels}"
            )
        case fx.TemporaryHp():
            return dice_words(effect, "temporary HP")
        case fx.Hold():
            return book.conditions[effect.condition].name.lower()
        case fx.Escape():
            return "a try at breaking free"
        case fx.Cover():
            return f"the rank stays {book.conditions[effect.condition].name.lower()}"
        case fx.Exert():
            return f"all its {effect.meter.upper()} go into its next attack"
        case fx.Intercept():
            return "draws the blows that are meant for it"
        case fx.Split():
            return "splits in two"
        case fx.Move():
            if effect.to in ("away", "closer"):
                return f"is {'pushed' if effect.to == 'away' else 'pulled'} {effect.feet} ft"
            return f"moves to the {effect.to} rank"
        case fx.Alter():
            return f"{book.alterations[effect.alteration].name.lower()}, for good"
        case fx.Drain() | fx.Restore() if not book.rules.has_meter(effect.meter):
            return ""
        case fx.Drain():
            return f"{'steals' if effect.feeds else 'drains'} {effect.dice} {effect.meter.upper()}"
        case fx.Restore():
            return f"restores {effect.dice} {effect.meter.upper()}"
        case fx.Summon():
            return f"brings {effect.count} × {book.enemies[effect.creature].name}"
        case fx.Slay():
            return f"{'kills' if effect.ordinary else 'DEATH'}, whatever the HP"
        case fx.Revive():
            return f"raises from death at {effect.share:.0%} HP"
        case fx.Transform():
            was = book.conditions[effect.condition].name.lower()
            return (
                f"{was} becomes {book.conditions[effect.into].name.lower()}" if effect.into else f"ends {was}"
            )
        case fx.Mark():
            if (setter := mark_setter(effect.mark, book)) and setter[1] is effect:
                return ""
            return f"{'no longer counts' if effect.clear else 'counts'} as {effect.mark.replace('-', ' ')}"
        case fx.Grow():
            names = [book.feats[id].name for id in effect.feats] + [
                book.traits[id].name for id in effect.traits
            ]
            return f"a new phase, with {listed(names)}" if names else "a new phase"
        case _:
            assert_never(effect)


def dice_words(growing: fx.Growing, of: str) -> str:
    words = f"{growing.dice} {of}"
    if growing.per_levels:
        step = "level" if growing.per_levels == 1 else f"{growing.per_levels} levels"
        first = f" from level {growing.from_level}" if growing.from_level else ""
        cap = f", up to {growing.dice.times(growing.most)}" if growing.most < ENDLESS_DICE else ""
        words += f" per {step}{first}{cap}"
    words += f" + ({growing.plus})" if growing.plus else ""
    return words + (f" + level (up to {growing.add_level})" if growing.add_level else "")


def _condition_words(effect: fx.Inflict, book: Rulebook) -> str:
    condition = book.conditions[effect.condition]
    words = condition.name.lower()
    if effect.each_turn:
        words += f" ({effects_words(effect.each_turn, book)} each turn)"
    if effect.sustained:
        words += ", for a use each round"
    elif effect.lasts_by:
        words += f" for ({effect.lasts_by}) rounds"
    elif effect.per_level:
        words += f" for {duration(effect.per_level)} a level"
    elif effect.lasts:
        words += f" for {f'{effect.lasts} rounds' if effect.lasts.terms else duration(effect.lasts.flat)}"
    elif not effect.until and (rounds := effect.rounds or condition.rounds) and not condition.triggers:
        words += " for the fight" if rounds >= WHOLE_FIGHT else f" for {counted(rounds, 'round')}"
    words += ", or until it attacks" if effect.until == "attack" else ""
    return words + (f", with a new {test_name(effect.shake)} save each turn" if effect.shake else "")


def duration(rounds: int) -> str:
    for unit, length in ("hour", 600), ("minute", 10):
        if rounds >= length and not rounds % length:
            return counted(rounds // length, unit)
    return counted(rounds, "round")


def effects_words(effects: tuple[fx.Effect, ...], book: Rulebook, whom: str = "") -> str:
    """With `whom` they land on, they are clauses, and a subject is named whenever it changes."""
    clauses, last = [], ""
    for effect in effects:
        if words := effect_words(effect, book, befalls=bool(whom), other=ONE_OF.get(whom, "the target")):
            subject = "it" if whom and effect.on == "self" else whom
            clauses.append(words if subject == last else f"{subject} {words}")
            last = subject
    return "; ".join(clauses)


def payload_words(payload: Payload, book: Rulebook, whom: str = "") -> str:
    effects = (
        evolve(each, dc=each.dc or payload.dc) if isinstance(each, fx.Affliction) else each
        for each in payload.effects
    )
    words = effects_words(tuple(effects), book, whom)
    if payload.save is None:
        return words
    halves = any(isinstance(each, fx.Damage) and each.half and each.dice.high for each in payload.effects)
    return f"{words}; {test_name(payload.save)} {payload.dc} {'halves' if halves else 'negates'}"


def _blow_words(blow: Blow, count: int, book: Rulebook) -> str:
    words = f"{f'{count} × ' if count > 1 else ''}{blow.name if blow.dice else 'touch'} {blow.bonus:+}"
    if blow.dice:
        words += f", {blow.dice} {blow.energy or ''}".rstrip() if blow.wounds else ""
        if blow.critical < 20 or blow.multiplier != 2:
            words += f" ({f'{blow.critical}–' if blow.critical < 20 else ''}20/×{blow.multiplier})"
    riders = [each for rider in blow.riders for each in (rider.payload, rider.on_self)]
    return ", then ".join([words, *(payload_words(each, book) for each in riders if each)])


def ability_words(ability: Ability, book: Rulebook, *, on_the_line: bool = False) -> str:
    """What it does in its owner's hands."""
    deed, blows = ability.deed, ability.blows
    parts = [_blow_words(blow, blows.count(blow), book) for blow in dict.fromkeys(blows)]
    parts += [payload_words(payload, book) for payload in (ability.payload, ability.on_self) if payload]
    terms = terms_words(deed, book)
    if on_the_line:
        parts = [_RANK_MOVE.sub(_as_a_shove, each) for each in parts]
        terms = [extent_words(ability), *(each for each in terms if each != AREAS[deed.area])]
    parts += [ground_effect_words(deed)] if on_the_line or ability.needs_ground else []
    parts += terms
    parts += [f"up to {ability.hd_pool} HD, the weakest first" if ability.hd_pool else ""]
    return "; ".join(filter(None, parts))


def _as_a_shove(found: re.Match[str]) -> str:
    return "is pulled in" if found[1] == "front" else "is pushed back"


def extent_words(ability: Ability) -> str:
    """Its range and its shape on the line."""
    extent, blow = ability.extent, ability.blows[0] if ability.blows else None
    shape = SHAPES[extent.shape].format(extent.size)
    if blow and blow.range:
        range = f"increment {blow.range} ft"
    else:
        range = (
            f"range {extent.range} ft"
            if extent.range
            else f"reach {extent.reach} ft"
            if extent.reach > 5
            else ""
        )
    return ", ".join(filter(None, (range, shape)))


def ground_effect_words(deed: Deed) -> str:
    if deed.lays:
        return f"leaves a patch on the line: {terrain_words(deed.lays)}"
    return "takes the doer to a point on the line" if deed.teleports else ""


def terrain_words(terrain: Terrain) -> str:
    words = [each for each in TERRAIN if getattr(terrain, each)]
    words += [f"{terrain.width} ft wide"] if terrain.width else []
    words += (
        [f"{terrain.damage} {terrain.type}"] if terrain.damage else ["harmful"] if terrain.effects else []
    )
    return ", ".join(words) or "plain"


def _uses_words(deed: Deed) -> str:
    if not deed.uses_by and not (deed.uses and deed.uses < MANY):
        return ""
    uses = f"{deed.uses_by or deed.uses} a day"
    return f"{deed.spends} of its {deed.draws_on.replace('-', ' ')}, {uses}" if deed.draws_on else uses


def terms_words(deed: Deed, book: Rulebook | None = None) -> list[str]:
    """Whom it covers, and when it can be used."""
    terms = [
        AREAS[deed.area],
        f"a {deed.action} action" if deed.action else "swift" if deed.swift else "",
        "only at the end of a charge" if isinstance(deed, Feat) and deed.charge else "",
        "announced a turn ahead" if deed.omen else "",
        f"rests {counted(deed.recharge, 'round')}" if deed.recharge else "",
        f"again in {deed.recharge_dice} rounds" if deed.recharge_dice and deed.recharge_dice.high > 1 else "",
        _uses_words(deed),
        tests_words(deed.requires, "the target", book).replace(", if", "only if", 1),
    ]
    return [each for each in terms if each]


def named_words(ability: Ability, book: Rulebook, price: str = "", *, on_the_line: bool = False) -> str:
    """With its name, unless it is called after its weapon."""
    words, price = ability_words(ability, book, on_the_line=on_the_line), f" ({price})" if price else ""
    if ability.blows and words.lower().startswith(f"{ability.name.lower()} "):
        return f"{ability.name}{price}{words[len(ability.name) :]}"
    return f"{ability.name}{price}: {words}"


def glossary(effects: tuple[fx.Effect, ...], book: Rulebook) -> list[Row]:
    """What the conditions and alterations among some effects mean."""
    rows = []
    for effect in fx.flattened(effects):
        if isinstance(effect, fx.Inflict | fx.Hold):
            condition = book.conditions[effect.condition]
            rows.append(Row("", f"{condition.name}: {condition.text}", "quiet"))
        elif isinstance(effect, fx.Alter):
            alteration = book.alterations[effect.alteration]
            drawback = f" Drawback: {alteration.drawback}" if alteration.drawback else ""
            rows.append(Row("", f"{alteration.text}{drawback}"))
    return rows

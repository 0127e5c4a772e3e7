"""A creature's whole sheet, as rows."""

from collections.abc import Iterator

from attrs import evolve

from engine import State
from engine.model.creature import ActiveCondition, Creature
from engine.model.sheet import Ability
from engine.rules.costs.anima import attuned, burn, second_nature
from engine.rules.creatures.checks import save_bonus
from engine.rules.deeds.manoeuvres import cmb_of, cmd_of
from engine.rules.fight.house_rules import attacks_left
from engine.rules.fight.leaving import can_run_out, points_left
from engine.rules.positions.line import reach_of, walking_speed, wings_of
from engine.schema.book import Rulebook
from engine.schema.profile import Profile
from engine.sheets.shorthand import DEFENCE_FEATURES, own_dr
from tui.text.deeds import duration, effect_words, named_words
from tui.text.features import feature_lines, modifier_words
from tui.text.intent import intent_of
from tui.text.rows import Row
from tui.text.words import anima, calling, counted, fate_of, lasting_words, listed, meter_words

LESSER = ("Minor", "On line")
"""Of `gap_rows`: those that may be long, and so come after a creature's figures."""
TEMPERAMENTS = {
    "fights-on": "fights on when spent, paying in HP",
    "flees": "flees when spent",
    "yields": "yields when spent",
}


def now_rows(state: State, creature: Creature) -> list[Row]:
    """How things stand with it in this game."""
    rows = []
    if creature.status != "up":
        dying = creature.dying and not state.book.rules.anvil
        failures = f"; {counted(creature.failures, 'failure')} while dying" if dying else ""
        rows.append(Row("Fate", fate_of(state, creature) + failures, "bad"))
    elif intent := intent_of(state, creature):
        rows.append(Row("Means", intent.sentence, "grave" if intent.deadly else "foe"))
    elif creature.hero and state.fighting and not state.book.rules.anvil:
        left = points_left(state, creature)
        retreat = f"not free while it has {listed(left)}" if left else "out of points"
        rows.append(Row("Retreat", retreat if can_run_out(state) else "never free at this table", "quiet"))
    if creature.side and state.book.rules.spent_foes_give_up and (attacks := attacks_left(creature)):
        rows.append(
            Row(
                "Breaks",
                f"after {counted(attacks, 'more attack')} at most: sooner with dear ones, or if drained",
                "good",
            )
        )
    if creature.guarding:
        rows.append(Row("Guarding", f"+{state.book.rules.guard_ac} AC", "good"))
    rows += [condition_row(each) for each in creature.conditions]
    if lasting := lasting_words(creature):
        rows.append(Row("Has", ", ".join(lasting), "bad"))
    for each in creature.afflictions:
        rows.append(
            Row("", effect_words(evolve(each.affliction, dc=each.dc, times=each.left), state.book), "quiet")
        )
    for held in creature.alterations:
        alteration = held.alteration
        drawback = f" Drawback: {alteration.drawback}" if alteration.drawback else ""
        text = f"{alteration.name}: {alteration.text}{drawback} Reversed for {held.cost} MP."
        rows.append(Row("Altered", text, "anima"))
    if creature.casting_record.overcasts:
        rows.append(
            Row("Overcast", f"{counted(creature.casting_record.overcasts, 'time')} since a long rest", "bad")
        )
    if not creature.casting_record.refreshed:
        rows.append(Row("Book", "not refreshed today: only second nature can be cast", "bad"))
    return rows


def condition_row(active: ActiveCondition) -> Row:
    condition = active.condition
    ends = (
        [duration(active.rounds) if active.printed else counted(active.rounds, "turn")]
        if active.rounds
        else []
    )
    ends += [f"{active.charges} left"] if condition.wears and active.charges else []
    if active.shaken_by:
        ends.append(f"DC {active.dc}")
    text = f"{condition.name}{f' ({listed(ends)})' if ends else ''}: {condition.text}"
    return Row("Boon" if condition.boon else "Suffers", text, "good" if condition.boon else "bad")


def sheet_rows(book: Rulebook, creature: Creature, on_the_line: bool = False) -> list[Row]:
    sheet, profile, stats = creature.sheet, creature.sheet.profile, creature.stats
    size = "" if profile.size == "medium" else f"{profile.size} "
    subtypes = f" ({', '.join(profile.subtypes)})" if profile.subtypes else ""
    nature = [f"{size}{calling(creature)}{subtypes}", f"level {sheet.level}" if not sheet.classes else ""]
    nature += [
        f"CR {sheet.cr:.2g}" if sheet.cr else "",
        f"at {profile.might:.0%} of its usual might" if profile.might != 1 else "",
        *profile.templates,
        f"arrives in round {profile.arrives}" if profile.arrives > 1 else "",
        "boss" if profile.boss else "",
        "mindless" if profile.mindless else "",
    ]
    nature += [
        TEMPERAMENTS[profile.temperament] if creature.side and sheet.sp else "",
        "new to this world" if profile.newcomer else "",
    ]
    meters = meter_words(creature)
    saves = "  ".join(save_words(creature))
    scores = [f"{name.upper()} {score:2}" for name, score in sheet.scores.items()]
    rows = [
        Row("", profile.text, "quiet"),
        Row("Is", ", ".join(filter(None, nature))),
        *(row for row in gap_rows(profile) if row.label not in LESSER),
        *(Row("Note", note, "hint") for note in sheet.notes),
        *(Row("" if number else "Plan", each.text, "anima") for number, each in enumerate(profile.plan)),
        Row("Meters", meters),
        Row("Anima", anima_words(creature), "anima"),
        Row("Defence", f"AC {stats.full_ac} (touch {stats.touch_ac})  {saves}"),
        Row("", "; ".join(defence_words(creature))),
        Row("", manoeuvre_words(creature)),
        Row("Moves", _movement(creature)),
        Row("Senses", ", ".join(profile.senses)),
        Row("Scores", "  ".join(scores[:3])),
        Row("", "  ".join(scores[3:])),
        Row("Mythic", _mythic(creature), "anima"),
        Row("Carries", ", ".join([*(book.items[id].name for id in profile.items), *_rations(creature)])),
        Row("Brings", ", ".join(book.companions[id].name.lower() for id, _ in sheet.companions)),
        *(Row("Trait", f"{book.traits[id].name}: {book.traits[id].text}") for id in profile.traits),
        *feature_rows(book, creature),
    ]
    for ability in sheet.abilities.values():
        text = named_words(ability, book, _cost(creature, ability), on_the_line=on_the_line)
        rows.append(
            Row("Spell" if ability.casting else "Feat", text, "anima" if ability.casting else "plain")
        )
    return [row for row in rows if row.text] + [row for row in gap_rows(profile) if row.label in LESSER]


def manoeuvre_words(creature: Creature) -> str:
    return f"CMB {cmb_of(creature):+}, CMD {cmd_of(creature) or 'none'}"


def save_words(creature: Creature) -> list[str]:
    return [f"{save.capitalize()} {save_bonus(creature, save):+}" for save in ("fort", "ref", "will")]


def speed_words(creature: Creature) -> str:
    wings = wings_of(creature)
    return f"{walking_speed(creature)} ft{f', fly {wings}' if wings else ''}"


def _movement(creature: Creature) -> str:
    profile = creature.sheet.profile
    return f"{speed_words(creature)}; {profile.size}, reach {reach_of(creature) or profile.reach}"


def gap_rows(profile: Profile) -> list[Row]:
    """What the game does not play of it, and what it plays from a reading of its prose."""
    shown = [each for each in profile.gaps if each.needs not in ("setting", "distance")]
    rows = [
        Row("Missing", "; ".join(each.name for each in shown if each.weight == "major"), "foe"),
        Row("Minor", "; ".join(each.name for each in shown if each.weight == "minor"), "quiet"),
        Row("On line", "; ".join(each.name for each in profile.gaps if each.needs == "distance"), "quiet"),
        Row("Guessed", "; ".join(profile.guessed), "hint"),
    ]
    return [row for row in rows if row.text]


def feature_rows(book: Rulebook, creature: Creature) -> Iterator[Row]:
    """`defence_words` has the features that a stat block's defence line gives, and gear has its own page."""
    told = {*DEFENCE_FEATURES, "nature", *creature.sheet.profile.items, *creature.sheet.profile.traits}
    for feature in creature.sheet.features:
        waiting = [each for each in feature.triggers if ("once", each.key) not in creature.fired]
        if feature.id not in told and (lines := feature_lines(evolve(feature, triggers=(*waiting,)), book)):
            yield Row("Feature", f"{feature.name}. {' '.join(lines)}", "bad" if creature.side else "good")
    for aura in creature.auras:
        yield Row("Aura", f"{aura.source.capitalize()}: {modifier_words(evolve(aura, covers='self'))}")


def _rations(creature: Creature) -> list[str]:
    return [counted(creature.rations, "ration")] if creature.rations else []


def anima_words(creature: Creature) -> str:
    sheet = creature.sheet
    parts = []
    if sheet.ap:
        reserve = min(creature.ap, sheet.reserve)
        parts.append(f"open {anima(creature.ap - reserve)}/{anima(sheet.ap - sheet.reserve)}")
        parts.append(f"reserve {anima(reserve)}/{anima(sheet.reserve)}")
    parts += [
        f"{pool.name} pool {anima(held)}/{pool.ap}"
        for pool, held in zip(sheet.pools, creature.pools, strict=True)
    ]
    parts += [
        f"{crystal.name.lower()} {anima(held)}/{crystal.capacity}"
        for crystal, held in zip(sheet.crystals, creature.crystals, strict=True)
    ]
    return ", ".join(parts)


def _mythic(creature: Creature) -> str:
    profile = creature.sheet.profile
    if not profile.mythic_tier:
        return ""
    powers = [power.replace("-", " ") for power in profile.mythic]
    return ", ".join(
        [
            f"tier {profile.mythic_tier}",
            f"power {creature.mythic_power}/{creature.sheet.mythic_power}",
            *powers,
        ]
    )


def defence_words(creature: Creature) -> list[str]:
    profile, stats = creature.sheet.profile, creature.stats
    stops = " or ".join(sorted(profile.regeneration_stops))
    bypass = (" and " if profile.dr_needs_all else " or ").join(sorted(profile.dr_bypass))
    found = [
        f"DR {dr}/{bypass}" if (dr := own_dr(profile)) and bypass else "",
        f"DR {stats.dr}/–" if stats.dr else "",
        f"spell resistance {stats.sr}" if stats.sr else "",
        (
            f"regenerates {profile.regeneration}{f', unless hurt by {stops}' if stops else ''}"
            if profile.regeneration
            else ""
        ),
        f"fast healing {profile.fast_healing}" if profile.fast_healing else "",
        (
            f"resists {', '.join(f'{type} {amount}' for type, amount in stats.resist.items())}"
            if stats.resist
            else ""
        ),
        f"immune to {', '.join(sorted(stats.immune))}" if stats.immune else "",
        f"vulnerable to {', '.join(sorted(stats.vulnerable))}" if stats.vulnerable else "",
    ]
    return [each for each in found if each]


def _cost(creature: Creature, ability: Ability) -> str:
    if ability.fuel == "none":
        return "item"
    if ability.fuel != "ap" or not ability.casting:
        at_will = "at will" if ability.casting and not ability.deed.uses else ""
        return f"{ability.cost} {ability.fuel.upper()}" if ability.cost else at_will
    if not ability.casting.level:
        return "cantrip"
    return f"{ability.cost} AP" + (f", {note}" if (note := burn_words(creature, ability)) else "")


def burn_words(caster: Creature, spell: Ability) -> str:
    if second_nature(caster, spell):
        return "second nature"
    if attuned(caster, spell):
        return "attuned"
    return f"burn +{anima(burnt)}" if (burnt := burn(caster, spell)) else ""

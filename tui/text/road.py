"""Stops, nights and options, described before they are chosen."""

from typing import assert_never

from engine.expedition.answers import METERS, Terms
from engine.expedition.foes import band_at, breeds_mutants, foes_at, set_ambush
from engine.expedition.growth import fits, replaced
from engine.expedition.machine import lantern_lit, march
from engine.expedition.recruits import recruit_sheet
from engine.expedition.run import FIGHTS, Question, Run
from engine.expedition.spoils import may_bear, spoils_of
from engine.model.creature import Creature
from engine.rules.camp.rest import refill
from engine.rules.camp.study import spell_level
from engine.schema.journey import Gain, Option
from tui.text.codex import creature_rows, deed_rows, gear_rows, part_rows
from tui.text.offer_checks import check_rows
from tui.text.rows import Row
from tui.text.words import anima, counted, listed, percent, price_tag, roster, span, store_change

NIGHTS_A_LAND = 2
WAITS = {
    "camp": "Nothing. This is where you came in.",
    "event": "Something out of the ordinary: a choice, and seldom a fight.",
    "trader": "Food, potions and gear, for coin.",
}
POWERS = {
    "mage-strike": "A swift extra melee attack that ignores damage reduction, for one use of mythic power.",
    "flexible-counterspell": "Cancel a foe's spell as it is cast, for its AP and one use of mythic power.",
    "arcane-potency": "Much more anima, and more again each time that it is taken.",
    "divine-potency": "Much more anima, and more again each time that it is taken.",
}
FINDS = {
    "gear": "a piece of gear",
    "spell": "a spell",
    "relic": "a relic",
    "makings": "a material or a twist",
    "points": "this level's points to share out; the choice above still waits",
}
ATTRIBUTES = {
    "str": "Melee attacks and damage, and feats of strength.",
    "dex": "AC, Reflex, initiative, and ranged or nimble attacks.",
    "con": "Fortitude: against poison, dying and overcasting.",
    "int": "The check for macromagic, and the DC of magical feats.",
    "wis": "Will: against fear, and the strain of the reserve.",
    "cha": "Parley.",
}


def stop_name(run: Run, number: int) -> str:
    kind = run.chart.stops[number].kind
    return (
        band_at(run, number).name if kind in FIGHTS else {"event": "Something ahead"}.get(kind, f"A {kind}")
    )


def stop_rows(run: Run, number: int) -> list[Row]:
    stop, site = run.chart.stops[number], run.chart.site(number)
    if stop.kind in FIGHTS:
        foes = foes_at(run, number)
        mutant = (
            "; the vein has changed one" if breeds_mutants(run, number) and number not in run.left else ""
        )
        rows = [Row("Foes", f"{roster(foes)}: {sum(foe.hp for foe in foes)} HP{mutant}", "foe")]
        if set_ambush(run, number):
            rows.append(Row("Beware", "They expect you back today, and will strike first.", "bad"))
        rows += [Row("Rule", rule, "grave")] if (rule := band_at(run, number).rule) else []
        spoils = {"elite": ["gear", "more coin and experience"], "boss": ["a mythic tier", "gear"]}
        if run.book.journey.boss_nights:
            spoils["boss"].append(counted(run.book.journey.boss_nights, "more night"))
        gains = [FINDS[find] for find in spoils_of(run, stop.kind)] + spoils.get(stop.kind, [])
        if gains and (stop.onward or run.land < len(run.book.journey.lands) - 1):
            rows.append(Row("Spoils", listed(gains), "good"))
    else:
        rows = [Row("Waits", WAITS[stop.kind])]
    if site.dead:
        rows.append(Row("Anima", "A dead zone: no refill, and no arcane spells.", "bad"))
    else:
        source = f", from the {site.best.kind}" if site.share and site.best else ""
        rows.append(Row("Anima", f"a rest there refills {site.share:.0%}{source}", "anima"))
    tolls = [march(run, hero) for hero in run.living]
    return [*rows, Row("March", f"{span(min(tolls), max(tolls))} SP each, by STR", "quiet")]


def night_rows(run: Run, lantern: bool) -> tuple[list[Row], str]:
    """And what to ask about first, if anything."""
    state, mouths = run.state.copy(), len(run.living)
    state.site = lantern_lit(run) if lantern else state.site
    gains = [f"{hero.name} +{anima(refill(state, hero))}" for hero in run.living if hero.sheet.ap]
    hungry = [hero.name for hero in run.living if not hero.rations]
    food = (
        f"{listed(hungry)} will wake hungry and fatigued"
        if hungry
        else f"{mouths} of {counted(run.rations, 'ration')}"
    )
    strain = f", and foes gain {run.book.journey.strain:.0%} might" if run.book.journey.strain else ""
    if not run.nights_left:
        time = danger = "The next quake breaks the bonds: to sleep now is to lose the expedition."
    else:
        quake = f"; tonight a quake moves the line{strain}" if run.nights == 1 else ""
        time, danger = f"1 of {counted(run.nights_left, 'night')}{quake}", ""
    later = len(run.book.journey.lands) - run.land - 1
    if run.nights_left and later:
        time += f"; these must last {counted(later, 'more land')}"
    back = run.book.journey.boss_nights
    if not danger and run.nights_left - 1 < (NIGHTS_A_LAND - back) * later:
        left = counted(run.nights_left - 1, "night")
        danger = f"That leaves {left} for {counted(later, 'more land')}. A boss gives back {back or 'none'}."
    if not danger and not run.fights_today:
        danger = "Nobody has fought today, and nights are few."
    rows = [
        Row("Anima", f"{state.site.share:.0%}{': ' if gains else ''}{', '.join(gains)}", "anima"),
        Row("Time", time, "bad" if run.nights == 1 else "plain"),
        Row("Food", food, "bad" if hungry else "plain"),
        Row("Does", "HP, SP and MP in full" + ("; the foes that you left rest too" if run.left else "")),
    ]
    return rows, danger


def question_words(run: Run, question: Question) -> tuple[str, str]:
    """Its title and its text."""
    book, hero = run.book, run.state.creatures.get(question.hero or "")
    name, level = hero.name if hero else "", f"level {run.level}"
    match question.topic:
        case "event":
            return book.events[question.subject].name, book.events[question.subject].text
        case "trader":
            return "A trader", f"One mule, no questions, and prices to match. You have {run.coin} coin."
        case "item":
            item = book.items[question.subject]
            return item.name, f"{item.text} Who takes it?"
        case "relic":
            return "A relic", "Each has had owners who did not understand it. Take one."
        case "bearer":
            relic = book.relics[question.subject]
            return relic.name, f"{relic.text} Who bears it?"
        case "makings":
            return "What the fight taught", "Somebody was paying attention. Keep one thing."
        case "level":
            return f"{name} reaches {level}", "Take the next step of a path, or learn something else."
        case "recruit":
            return "A recruit", "One of them will come with you."
        case "spell" if not hero:
            return "A spell", "There is time to learn one."
        case "mythic":
            return f"{name} grows mythic", "Something of what you beat stays with you. Choose its shape."
        case "points":
            return f"{name} reaches {level}", f"Share out {counted(book.rules.level_points, 'point')}."
        case "attribute":
            return f"{name} reaches {level}", "Raise a score."
        case "talent":
            return f"{name} reaches {level}", "Choose something new."
        case "spell":
            return f"{name} reaches {level}", "Learn a spell."
        case _:
            assert_never(question.topic)


def gain_words(run: Run, gain: Gain, doer: Creature) -> str:
    book, whose = run.book, "all" if gain.whom == "party" else doer.name
    meters = [f"{getattr(gain, each):+.0%} {each.upper()}" for each in METERS if getattr(gain, each)]
    if gain.condition:
        meters.append(book.conditions[gain.condition].name.lower())
    if gain.alteration:
        change = book.alterations[gain.alteration]
        meters.append(f"{change.name.lower()} for good ({f'{change.text} {change.drawback}'.strip()})")
    stores = {"coin": gain.coin, "rations": gain.rations, "XP": gain.xp, "nights": gain.nights}
    parts = [store_change(name, amount) for name, amount in stores.items() if amount]
    if gain.lanterns:
        parts.append("a lantern, for one night's full refill")
    parts += [book.items[gain.item].name.lower()] if gain.item else []
    parts += [FINDS[gain.find]] if gain.find else []
    parts += (
        (["a recruit"] if gain.recruit else [])
        + (["one of the dead lives again"] if gain.revive else [])
        + (["a fight"] if gain.fight else [])
    )
    return "; ".join(parts + ([f"{whose} {', '.join(meters)}"] if meters else [])) or "nothing"


def option_rows(run: Run, question: Question, option: Option, terms: Terms) -> list[Row]:
    book, gain, doer = run.book, option.gain, terms.doer
    price = [f"{option.price} of {run.coin} coin"] if option.price else []
    if price_tag(terms.price) != "free":
        price.append(f"{doer.name} pays {price_tag(terms.price)}")
    rows = [Row("Price", ", ".join(price), "bad" if terms.price.hp else "plain")] if price else []
    if terms.test:
        how = "parley" if option.parley is not None else terms.test.upper()
        rows.append(Row("Check", f"{doer.name}, {how} against DC {terms.dc}: {percent(terms.chance)}"))
    if question.topic == "event" or not (more := details(run, option, doer)):
        rows.append(Row("Success" if terms.test else "Gives", gain_words(run, gain, doer), "good"))
        return rows + ([Row("Failure", gain_words(run, option.loss, doer), "bad")] if terms.test else [])
    if gain.item and option.hero and (old := replaced(book, doer.sheet.profile, book.items[gain.item])):
        rows.append(Row("Drops", f"{old.name}: {old.damage or old.text}", "bad"))
    return rows + check_rows(run, doer, gain) + more


def details(run: Run, option: Option, doer: Creature) -> list[Row]:
    book, gain, sheet = run.book, option.gain, doer.sheet
    if gain.spell:
        spell = book.spells[gain.spell]
        shelved = not sheet.casters[0].known and not fits(book, doer, spell)
        whose = Row("For", doer.name + "'s book: Memory is full, so swap it in at camp" * shelved, "anima")
        return [
            whose,
            *(
                row
                for row in deed_rows(book, spell, spell_level(doer, spell))[::-1]
                if row.label != "Classes"
            ),
        ]
    if gain.feat:
        return deed_rows(book, book.feats[gain.feat])
    if gain.trait or gain.item:
        return gear_rows(book, book.traits[gain.trait] if gain.trait else book.items[gain.item or ""])
    if gain.relic:
        bearers = [each for each in run.living if may_bear(each, book.relics[gain.relic])]
        held = [book.relics[id].name for id in sheet.profile.relics] if option.hero else []
        whom = [Row("For", ", ".join(each.name for each in bearers), "party")] * (not option.hero)
        return [*gear_rows(book, book.relics[gain.relic]), *whom, *[Row("Bears", listed(held))] * bool(held)]
    if gain.material or gain.twist:
        return part_rows(
            book, book.materials[gain.material] if gain.material else book.twists[gain.twist or ""]
        )
    if gain.power:
        return [Row("Does", POWERS[gain.power])]
    if gain.attribute:
        casts = any(each.calling.attribute == gain.attribute for each in sheet.casters)
        return [
            Row("Helps", ("Anima, and the DC of every spell. " if casts else "") + ATTRIBUTES[gain.attribute])
        ]
    if gain.stamina is not None:
        about = "Stamina pays for blows and marching, and Magic for improvising and magical feats."
        return [Row("Now", f"{sheet.sp} SP and {sheet.mp} MP"), Row("", about, "quiet")]
    if gain.recruit and option.hero:
        profile = recruit_sheet(book, option.hero, run.level).profile
        return [Row("Name", profile.name), *creature_rows(book, profile, 0)]
    return []

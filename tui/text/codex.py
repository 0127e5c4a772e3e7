"""Everything in the game as pages to search."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from attrs import evolve, frozen

from content.loading.named_files import built_in_scenarios
from content.loading.rule_texts import rules_in_play
from content.loading.scenarios import load_built_in
from engine.expedition.discoveries import Discoveries, foes_of
from engine.schema.book import Rulebook
from engine.schema.classes import Class
from engine.schema.composer import Material, Scale, Twist, Working
from engine.schema.deeds import Deed, Feat, Spell
from engine.schema.features import Attachment
from engine.schema.gear import Item, Relic, Trait
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.shorthand import features_of
from engine.sheets.spawning import spawn
from tui.text.callings import calling_rows
from tui.text.deeds import AREAS, effects_words, glossary, terms_words
from tui.text.features import feature_lines, only_marks
from tui.text.rows import Row
from tui.text.sheets import sheet_rows
from tui.text.words import counted, listed, test_name

KINDS = {
    "minor": "a minor feat, {} SP",
    "major": "a major feat, {} SP",
    "micro": "micromagic, {} MP",
    "macro": "macromagic, {} MP",
    "item": "uses an item up",
    "trigger": "fires by itself",
}
ACCESS = {
    "book": "memorises from a book or familiar, with no level cap (M3, M5)",
    "list": "memorises from the whole list, up to the table's level (M4)",
    "known": "knows a fixed number of spells (M6)",
}
SUITS = {
    "anyone": "anyone",
    "caster": "a caster of spells",
    "front": "a hero of the front rank",
    "back": "a hero of the back rank",
    "fighter": "a hero with more SP than MP",
    "improviser": "a hero with at least as much MP as SP",
}
RULING = Row("†", "marks a ruling, where the two rule texts are silent or disagree.", "quiet")


@frozen
class Page:
    section: str
    title: str
    gist: str
    """What a search looks through, besides the section and the title."""
    rows: Callable[[], list[Row]]
    sprite: str | None = None


def _fixed(*rows: Row) -> Callable[[], list[Row]]:
    return lambda: [row for row in rows if row.text]


def pages(book: Rulebook, found: Discoveries | None = None) -> Iterator[Page]:
    """With `found`, the expedition's foes and relics have pages only once they are met."""
    return (page for page in _all_pages(book, found) if not _needs_a_missing_meter(book, page))


def _needs_a_missing_meter(book: Rulebook, page: Page) -> bool:
    """Much of what the expedition's heroes learn is made of SP and MP, which a Pathfinder table may lack."""
    missing = [meter.upper() for meter in ("sp", "mp") if not book.rules.has_meter(meter)]
    if not missing or page.section not in ("feat", "trait", "boon", "condition"):
        return False
    return any(re.search(rf"\b({'|'.join(missing)})\b", row.text) for row in page.rows())


def _all_pages(book: Rulebook, found: Discoveries | None) -> Iterator[Page]:
    for id, rule in rules_in_play(book.rules).items():
        ruled = "†" in rule.text
        yield Page(
            "rule",
            f"{id} {rule.title}{' †' if ruled else ''}",
            rule.text,
            _fixed(Row("", rule.text), *([RULING] if ruled else [])),
        )
    foes, relics = (found.foes, found.relics) if found else ({}, {})
    yield from _unmet_foes(book, foes)
    enemies = {id: each for id, each in book.enemies.items() if foes.get(id, True)}
    for section, side, profiles in ("enemy", 1, enemies), ("hero", 0, book.heroes):
        for each in profiles.values():
            gist = f"{each.text} {each.kind} {each.calling or ''}"
            yield Page(section, each.name, gist, partial(creature_rows, book, each, side), each.sprite)
    for calling in book.classes.values():
        yield Page("class", calling.name, calling.text, partial(class_rows, book, calling), calling.id)
    if not book.rules.anvil:
        yield from _calling_pages(book)
        yield from _relic_pages(book, relics)
    for spell in sorted(book.spells.values(), key=lambda each: (each.level, each.name)):
        gist = (
            f"{spell.text} level {spell.level} {' '.join(spell.lists)} {effects_words(spell.effects, book)}"
        )
        yield Page("spell", spell.name, gist, partial(deed_rows, book, spell))
    for feat in book.feats.values():
        yield Page("feat", feat.name, f"{feat.text} {feat.kind}", partial(deed_rows, book, feat))
    for gear in *book.items.values(), *book.traits.values():
        if gear.mp and not book.rules.has_meter("mp"):
            continue
        yield Page(
            "item" if isinstance(gear, Item) else "trait",
            gear.name,
            gear.text,
            partial(gear_rows, book, gear),
        )
    for condition in book.conditions.values():
        lasts = f"{counted(condition.rounds, 'round')} at most" if condition.rounds else ""
        rows = _fixed(
            Row("", condition.text),
            Row("Lasts", lasts),
            *attachment_rows(book, condition),
            _differs(condition.differs),
        )
        yield Page("boon" if condition.boon else "condition", condition.name, condition.text, rows)
    for change in book.alterations.values():
        yield Page(
            "alteration",
            change.name,
            change.text,
            _fixed(
                Row("", change.text), Row("Drawback", change.drawback, "bad"), *attachment_rows(book, change)
            ),
        )
    for feature in book.features.values():
        rules = [Row("Rule", line) for line in feature_lines(feature, book)]
        rows = _fixed(Row("", feature.text, "quiet"), *rules, _differs(feature.differs))
        yield Page("feature", feature.name, feature.text, rows)
    parts: list[Working | Material | Scale | Twist] = [*book.workings.values(), *book.materials.values()]
    for part in (*parts, *book.scales.values(), *book.twists.values()) if book.rules.improvised else ():
        yield Page("improvised", part.name, part.text, partial(part_rows, book, part))
    for id, path in built_in_scenarios().items() if not book.rules.anvil else ():
        scenario = load_built_in(path)
        rows = _fixed(Row("", scenario.text), Row("Idea", scenario.idea), Row("Play", f"leybound play {id}"))
        yield Page("scenario", scenario.name, f"{scenario.idea} {scenario.text}", rows)


def _unmet_foes(book: Rulebook, met: Mapping[str, bool]) -> Iterator[Page]:
    """One page stands for them all. A search for any of their names finds it."""
    if names := [book.enemies[id].name for id, known in met.items() if not known]:
        lands = [(book.lands[id].name, foes_of(book.lands[id])) for id in book.journey.lands]
        rows = _fixed(
            Row("", "A foe of the expedition gets its page when you meet it."),
            *(
                Row("", f"{name}: {sum(met[id] for id in ids)} of {len(ids)} met", "anima")
                for name, ids in lands
            ),
            Row("", "A GM sees them all, in the codex of any scenario or of the builder.", "quiet"),
        )
        yield Page("enemy", f"{counted(len(names), 'foe')} unmet", " ".join(names), rows)


def _relic_pages(book: Rulebook, met: Mapping[str, bool]) -> Iterator[Page]:
    if names := [book.relics[id].name for id, known in met.items() if not known]:
        rows = _fixed(Row("", "A relic gets its page when it is offered to you, whether or not you take it."))
        yield Page("relic", f"{counted(len(names), 'relic')} unmet", " ".join(names), rows)
    for id, relic in book.relics.items():
        if met.get(id, True):
            yield Page("relic", relic.name, f"{relic.text} {relic.price}", partial(relic_rows, book, relic))


def _calling_pages(book: Rulebook) -> Iterator[Page]:
    def rules(trait: Trait) -> list[Row]:
        granted = [f"{book.feats[id].name}: {book.feats[id].text}" for id in trait.grants]
        return [Row("", line, "quiet") for line in (*rule_lines(book, trait), *granted)]

    for id, calling in book.callings.items():
        if brief := calling_rows(book, calling):
            gist = " ".join(f"{row.label} {row.text}" for row in brief)
            yield Page("calling", calling.name, gist, partial(calling_rows, book, calling, rules), id)


def _differs(text: str) -> Row:
    return Row("Differs", text, "hint")


def creature_rows(book: Rulebook, profile: Profile, side: int) -> list[Row]:
    return sheet_rows(book, spawn(build_sheet(profile, book), side, (), book))


def class_rows(book: Rulebook, calling: Class) -> list[Row]:
    points = " and ".join(f"+{getattr(calling, each)} {each.upper()}" for each in book.rules.point_meters)
    rows = [
        Row("", calling.text, "quiet"),
        Row("Vitals", ", and ".join(filter(None, [points, f"+{calling.hp} HP a level"]))),
        Row("Attack", f"+{calling.base_attack:g} a level"),
        Row("Saves", f"good at {listed([test_name(save) for save in calling.good])}"),
    ]
    if calling.table and calling.access:
        table = book.tables[calling.table]
        spells = [spell.name for spell in book.spells.values() if calling.id in spell.lists]
        rows += [
            Row(
                "Casts",
                f"{calling.magic} spells by {calling.attribute.upper()}; {ACCESS[calling.access]}",
                "anima",
            ),
            Row("Burn", "1 AP a repeat" if calling.own_power else "the spell's level a repeat", "anima"),
            Row("AP", f"by level: {', '.join(map(str, table.ap))}"),
            Row("Spells", ", ".join(spells)),
        ]
    return rows


def _price_words(book: Rulebook, deed: Deed, level: int | None) -> str:
    rules = book.rules
    if isinstance(deed, Spell):
        level = deed.level if level is None else level
        return f"level {level}: {rules.spell_cost + level} AP" if level else "a cantrip"
    assert isinstance(deed, Feat)
    meters = rules.point_meters
    if deed.cost and ("sp" if deed.kind in ("minor", "major") else "mp") not in meters:
        return "free"
    return (
        KINDS[deed.kind].format(deed.cost)
        + (f", and {rules.minor_cost[0]} SP to throw" if deed.thrown and "sp" in meters else "")
        + (f", with a check at DC {rules.feat_dc + deed.cost}" if deed.check else "")
    )


def _class_words(spell: Spell) -> str:
    return ", ".join(f"{id} {spell.levels[id]}" if id in spell.levels else id for id in spell.lists)


def _attack_words(deed: Deed) -> str:
    weapon = f"{deed.blows} weapon attacks" if deed.blows > 1 else "a weapon attack"
    weapon += (f" at {deed.to_hit:+}" if deed.to_hit else "") + (
        f", ×{deed.weapon_dice} dice" if deed.weapon_dice > 1 else ""
    )
    return {None: "", "touch": "a touch attack", "weapon": weapon}[deed.attack]


def deed_rows(book: Rulebook, deed: Deed, level: int | None = None) -> list[Row]:
    """`level` is a spell's level for whoever is reading, if that is not its usual one."""
    how = [
        _attack_words(deed),
        AREAS[deed.area],
        "swift" if deed.swift else "",
    ]
    how += [
        f"{test_name(deed.save)} save" if deed.save else "",
        "announced a turn ahead" if deed.omen else "",
    ]
    rows = [
        Row("", deed.text, "quiet"),
        Row("Price", _price_words(book, deed, level)),
        Row("How", ", ".join(filter(None, how))),
        Row("Does", effects_words(deed.effects, book)),
        *glossary(deed.effects, book),
        Row("Classes", _class_words(deed) if isinstance(deed, Spell) else ""),
        _differs(deed.differs),
    ]
    return [row for row in rows if row.text]


def _grant_rows(book: Rulebook, feat: Feat) -> list[Row]:
    """A feat that is yet to be had is on no sheet, so its name alone would say nothing."""
    save = f"{test_name(feat.save)} save" if feat.save else ""
    parts = [_attack_words(feat), effects_words(feat.effects, book), save, *terms_words(feat, book)]
    does = "; ".join(filter(None, parts))
    rule = f"Can use {feat.name} ({_price_words(book, feat, None)}){does and ': '}{does}."
    return [Row("Rule", rule), *glossary(feat.effects, book)]


def attachment_rows(book: Rulebook, attachment: Attachment) -> list[Row]:
    rows: list[Row] = []
    explained = bool(getattr(attachment, "text", ""))
    for feature in features_of(attachment, book.rules.shake_dc):
        triggers = tuple(each for each in feature.triggers if not (explained and only_marks(each)))
        lines = feature_lines(evolve(feature, triggers=triggers, grants=()), book)
        rows += [Row("Rule", line) for line in lines]
        for id in feature.grants:
            rows += [row for row in _grant_rows(book, book.feats[id]) if row not in rows]
    return rows


def gear_rows(book: Rulebook, gear: Trait) -> list[Row]:
    rows = [Row("", gear.text), *attachment_rows(book, gear)]
    if isinstance(gear, Relic) and gear.price:
        rows.insert(1, Row("Price", gear.price, "bad"))
    if isinstance(gear, Item) and gear.damage:
        threat = f"{f'{gear.critical}–' if gear.critical < 20 else ''}20/×{gear.multiplier}"
        notes = [
            f"{gear.enhancement:+}" if gear.enhancement else "",
            "ranged" if gear.ranged else "",
            *sorted(gear.qualities),
        ]
        rows.append(Row("Weapon", ", ".join(filter(None, [str(gear.damage), threat, *notes]))))
    return rows + [
        row for id in gear.feats for row in deed_rows(book, book.feats[id])[1:] if row.label != "Price"
    ]


def relic_rows(book: Rulebook, relic: Relic) -> list[Row]:
    return [*gear_rows(book, relic), Row("Suits", SUITS[relic.suits], "quiet")]


def rule_lines(book: Rulebook, gear: Trait) -> list[str]:
    """What it does, worded from its parts."""
    rows = [row for row in gear_rows(book, gear)[1:] if row.label != "Price"]
    return [row.text if row.label in ("", "Rule") else f"{row.label}: {row.text}" for row in rows]


def part_rows(book: Rulebook, part: Working | Material | Scale | Twist) -> list[Row]:
    rows = [Row("", part.text)] if part.text else []
    if not isinstance(part, Material):
        return [*rows, Row("Price", f"{part.cost:+} MP")]
    return rows + [
        Row(book.workings[id].name, effects_words(effects, book)) for id, effects in part.adds.items()
    ]

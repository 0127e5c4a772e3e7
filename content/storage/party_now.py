"""A campaign's party as a saved party, so that a rehearsal can start from it as it is now."""

from collections import Counter
from pathlib import Path
from typing import Any

import tomlkit

from content.files.paths import home
from content.files.reading import read_text, read_toml
from content.files.structure import plain_keys
from content.files.writing import file_id, make_folder, write_text
from content.loading.scenarios import pack_places, party_named
from content.storage.campaigns import Roster
from engine import Scenario, State
from engine.model.creature import PARTY, Creature
from engine.names import slug
from engine.rules.creatures.targeting import PRESENT
from engine.schema.fields import ATTRIBUTES, TENTHS

NOW = "-now"
HEADING = "# `leybound track` keeps this file up to date. To change it, save a copy under another name.\n"


def party_file(path: Path, party: Path | None) -> Path:
    """The file that the heroes of the scenario at `path` come from."""
    return party or party_named(read_toml(path), path) or path


def campaign_id(scenario: Scenario, source: Path) -> str:
    """A saved party has its own name. One that is written in a scenario goes by its heroes'."""
    if source.resolve().parent == (home() / "parties").resolve() or not _has_enemies(source):
        return file_id(source.stem).removesuffix(NOW)
    return file_id(" ".join(sorted(each.id for each in scenario.heroes)))


def _has_enemies(path: Path) -> bool:
    return not plain_keys(read_toml(path)).keys().isdisjoint(("enemies", "then"))


def roster_of(scenario: Scenario, source: Path) -> Roster:
    top = plain_keys(read_toml(source))
    listed = top["party"] if isinstance(top["party"], list) else [top["party"]]
    creatures, entries = list(scenario.party), {}
    for raw in listed:
        entry = {"use": raw} if isinstance(raw, str) else plain_keys(raw)
        for _ in range(creatures[0].sheet.profile.count):
            entries[creatures.pop(0).id] = entry
    kept = {key: top[key] for key in ("runs", "holds_back") if key in top}
    packs = [top["packs"]] if isinstance(top.get("packs"), str) else top.get("packs", [])
    places = [each.resolve().as_posix() for each in pack_places(packs, source)]
    return Roster(entries, kept | ({"packs": places} if places else {}), source.resolve().as_posix())


def now_path(id: str) -> Path:
    return home() / "parties" / f"{id}{NOW}.toml"


def keep_party_now(id: str, roster: Roster, state: State) -> None:
    """A file of the user's own by that name is left alone. Raises `ContentError`."""
    party = [
        entry for each in state.listed(PARTY) if each.status in PRESENT and (entry := _entry(each, roster))
    ]
    path, text = now_path(id), HEADING + tomlkit.dumps({"name": f"{id}, now", **roster.top, "party": party})
    old = read_text(path) if path.is_file() else HEADING
    if party and old != text and old.startswith(HEADING):
        make_folder(path.parent)
        write_text(path, text)


def _entry(hero: Creature, roster: Roster) -> dict[str, Any] | None:
    profile, book, learning = hero.sheet.profile, hero.sheet.book, hero.learning
    entry = roster.entries.get(hero.id)
    if entry is None and hero.hero:
        known = slug(profile.name) in book.heroes or slug(profile.name) in book.enemies
        entry = {"use": slug(profile.name)} if known else {"hp": hero.sheet.hp, "ac": profile.ac or 10}
    if entry is None:
        return None
    learnt = {
        "spells": [*profile.spells],
        "second_nature": [id for id in profile.spells if id in learning.second_nature],
        "attuned": [id for id in profile.spells if id in {*learning.attuned, *profile.attuned}],
    }
    own: dict[str, Any] = {key: each for key, each in learnt.items() if each}
    own |= {"name": hero.name, "start": _start(hero)}
    own |= {"count": 1} if profile.count > 1 else {}
    own |= {} if learning.has_book else {"has_book": False}
    return {**entry, **own} | ({"rations": hero.rations} if profile.rations else {})


def _start(hero: Creature) -> dict[str, Any]:
    """Only what differs from a rested creature. Spells that have a time to run are left to end."""
    sheet, record, book = hero.sheet, hero.casting_record, hero.sheet.book
    held = {
        "hp": max(0, min(sheet.hp, hero.hp - hero.hp_shift)) if hero.hp else 0,
        "sp": hero.sp,
        "mp": hero.mp,
        "mythic_power": hero.mythic_power,
    }
    start: dict[str, Any] = {key: each for key, each in held.items() if each != getattr(sheet, key)}
    start |= {"ap": hero.ap / TENTHS} if hero.ap != sheet.ap else {}
    start |= {} if record.refreshed else {"refreshed": False}
    lasting = [
        each for each in hero.conditions if not each.rounds and each.source not in book.rules.role_conditions
    ]
    worn = {
        "conditions": [*dict.fromkeys(each.condition.id for each in lasting if not each.condition.boon)],
        "alterations": [each.alteration.id for each in hero.alterations],
        "casts": {id: min(times, 99) for id, times in record.casts.items() if id in book.spells},
        "uses": {id: times for id, times in record.casts.items() if id not in book.spells}
        | Counter(hero.used),
        "overcasts": record.overcasts,
        "pools": [each / TENTHS for each in hero.pools],
        "crystals": sum(hero.crystals) / TENTHS,
        "ability_damage": {
            name: lost for name, lost in zip(ATTRIBUTES, hero.harm.damage, strict=True) if lost
        },
        "ability_drain": {name: lost for name, lost in zip(ATTRIBUTES, hero.harm.drain, strict=True) if lost},
        "negative_levels": len(hero.harm.levels),
    }
    return start | {key: each for key, each in worn.items() if each}

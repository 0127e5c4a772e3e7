"""`leybound list`: one table of the content."""

from pathlib import Path
from typing import Any

from content import ContentError
from content.loading.named_files import all_scenarios, saved_parties
from content.loading.packs import load_library
from content.loading.scenarios import load_scenario
from engine.sheets.build import enemy_sheet
from tui.text.codex import rule_lines
from tui.text.words import roster


def _shelved(path: Path) -> dict[str, Any]:
    try:
        scenario = load_scenario(path)
    except ContentError as error:
        return {"name": path.stem, "level": None, "text": f"cannot be loaded: {error.faults[0]}"}
    level = max(hero.sheet.level for hero in scenario.heroes)
    return {"name": scenario.name, "level": level, "text": scenario.idea or roster(scenario.party)}


def entries(what: str) -> list[dict[str, Any]]:
    if what in ("scenarios", "parties"):
        paths = all_scenarios() if what == "scenarios" else saved_parties()
        return [{"id": id, **_shelved(path)} for id, path in paths.items()]
    book = load_library().book

    def figures(id: str) -> dict[str, Any]:
        match what:
            case "enemies":
                return {"cr": book.enemies[id].cr, "hp": enemy_sheet(id, book).hp}
            case "spells":
                return {"level": book.spells[id].level, "lists": list(book.spells[id].lists)}
            case "feats" | "items":
                entry = getattr(book, what)[id]
                return {"kind": entry.kind} | ({"cost": entry.cost} if what == "feats" else {})
            case "relics":
                relic = book.relics[id]
                return {"suits": relic.suits, "price": relic.price, "rules": rule_lines(book, relic)}
            case "classes":
                return {"magic": book.classes[id].magic}
            case "heroes":
                return {"class": book.heroes[id].calling, "level": book.heroes[id].level}
        return {}

    return [
        {"id": id, "name": each.name, **figures(id), "text": each.text}
        for id, each in getattr(book, what).items()
    ]


def as_lines(found: list[dict[str, Any]]) -> list[str]:
    def brief(entry: dict[str, Any]) -> str:
        shown = {
            key: entry.get(key) for key in ("class", "kind", "suits", "magic", "level", "cr", "hp", "cost")
        }
        return ", ".join(
            value if isinstance(value, str) else f"{key} {value:g}"
            for key, value in shown.items()
            if value is not None
        )

    def told(entry: dict[str, Any]) -> str:
        return f"{entry['text']} Price: {entry['price']}" if entry.get("price") else str(entry["text"])

    ids, briefs = (
        max(map(len, column), default=0) for column in ([e["id"] for e in found], map(brief, found))
    )
    return [f"{entry['id']:{ids}}  {brief(entry):{briefs}}  {told(entry)}".rstrip() for entry in found]

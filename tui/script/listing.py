"""`leybound list`: one table of the content."""

from typing import Any

from content.library import load_library
from content.scenarios import built_in_scenarios, load_scenario
from engine.creatures.build import enemy_sheet


def entries(what: str) -> list[dict[str, Any]]:
    if what == "scenarios":
        scenarios = {id: load_scenario(path) for id, path in built_in_scenarios().items()}
        return [
            {
                "id": id,
                "name": each.name,
                "level": max(hero.sheet.level for hero in each.party),
                "text": each.idea,
            }
            for id, each in scenarios.items()
        ]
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
        shown = {key: entry.get(key) for key in ("class", "kind", "magic", "level", "cr", "hp", "cost")}
        return ", ".join(
            value if isinstance(value, str) else f"{key} {value:g}"
            for key, value in shown.items()
            if value is not None
        )

    ids, briefs = (
        max(map(len, column), default=0) for column in ([e["id"] for e in found], map(brief, found))
    )
    return [f"{entry['id']:{ids}}  {brief(entry):{briefs}}  {entry['text']}".rstrip() for entry in found]

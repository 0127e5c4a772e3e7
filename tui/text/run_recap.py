"""An expedition's record, in words."""

from engine.expedition.records import Record
from tui.text.rows import Row
from tui.text.words import counted, listed

MARKS = {"camp": "·", "fight": "×", "elite": "!", "event": "?", "trader": "$", "boss": "Ω"}
ENDINGS = {
    "won": "Won",
    "fallen": "Fell",
    "broken": "Out of time",
    "abandoned": "Given up",
    None: "Under way",
}
DEEDS = {
    "slain": "foe{s} slain",
    "spared": "spared",
    "improvised": "feat{s} improvised",
    "hp_paid": "HP paid as fuel",
    "reserve": "dip{s} into the reserve",
    "overcasts": "overcast{s}",
    "second_nature": "spell{s} made second nature",
    "retreat": "free retreat{s}",
    "fled": "flight{s}",
    "revived": "raised from the dead",
}


def gist(record: Record) -> str:
    return f"{record.lands[-1]}, day {record.day}, level {record.level}"


def _party_rows(record: Record) -> list[Row]:
    """A line for each hero's build. A record of release 1 has none, and nor has a run just begun."""
    if not any(parts for _, parts in record.builds):
        alive = [f"{name} ({calling})" for name, calling, living in record.heroes if living]
        return [Row("Party", listed(alive) if record.ending != "fallen" else "", "party")]
    return [
        Row(name, f"{calling}: {', '.join(parts)}" if parts else calling, "party" if living else "quiet")
        for (name, calling, living), (_, parts) in zip(record.heroes, record.builds, strict=False)
    ]


def record_rows(record: Record) -> list[Row]:
    rows = [
        Row("Seed", f"{record.seed}, on {record.difficulty}. {gist(record)}.", "hint"),
        *_party_rows(record),
    ]
    for death in record.deaths:
        cause = f"{death.by}'s {death.cause.lower()}" if death.by else death.cause
        effect = ", a death effect," if death.death_effect else ""
        rows.append(Row(death.name, f"died of {cause}{effect} in {record.lands[death.land]}", "bad"))
    for number, land in enumerate(record.lands):
        visits, marks = [each for each in record.trail if each.land == number], []
        for before, visit in zip([None, *visits], visits, strict=False):
            marks += ["z"] * (visit.day - before.day if before else 0)
            marks.append(MARKS[visit.kind] if visit.result in ("", "victory") else f"({MARKS[visit.kind]})")
        rows.append(Row("" if number else "Route", f"{' '.join(marks)}  {land}".strip(), "anima"))
    deeds = [
        f"{count:,} {words.format(s='' if count == 1 else 's')}"
        for key, words in DEEDS.items()
        if (count := record.deeds.get(key))
    ]
    rows.append(Row("", "× fight  ! elite  ? event  $ trader  Ω boss  z night  ( ) not won", "quiet"))
    rows.append(Row("Deeds", ", ".join([counted(record.deeds.get("victory", 0), "fight") + " won", *deeds])))
    return [row for row in rows if row.text]

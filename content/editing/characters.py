"""Whole characters into a draft: from a kit, or for a table that plays Pathfinder."""

import re

from content.editing.drafts import Draft, put
from content.editing.editor import Editor, Slot
from content.editing.kits import FILLED, USUAL_PARTY, filled_out, kits
from content.files.structure import one_of
from content.loading.packs import load_library
from engine.schema.classes import TOP_LEVEL

USUAL_DISTANCE, MAX_AT_ONCE = 40, 12
EXAMPLE = "Type a level, such as 7, or classes with theirs: bard 7, monk 6"
FIGURES = ("hp", "ac", "touch_ac", "flat_ac", "fort", "ref", "will", "attacks", "damage", "attack", "bab")


def set_for_pathfinder(draft: Draft, editor: Editor) -> None:
    """A new encounter whose first heroes are Pathfinder's takes Anvil's rules, and a distance."""
    if not (editor.came_from_a_file or editor.scenario.party or editor.given(Slot("top"), "rules")):
        put(draft.top, "rules", {"ruleset": "anvil"})
        put(
            draft.top,
            "distance",
            editor.scenario.ground.distance if editor.scenario.ground else USUAL_DISTANCE,
        )


def party_wanted(text: str) -> list[tuple[str, int]]:
    """For `7`, `four of level 7`, `bard, monk 6` or `2 fighters 3, cleric 4`. Raises `ValueError`."""
    text = re.sub(
        r"\b(?:of|at|levels?|and)\b|(?<=\d)(?:st|nd|rd|th)\b|^\s*four\b|^\s*4(?= of)", " ", text.lower()
    )
    found: list[tuple[str, int]] = []
    waiting: list[str] = []
    words = re.findall(r"[^\W\d]+|\d{1,9}", text)
    count = 1
    for word in words:
        if not word.isdecimal():
            calling = one_of(word if word in kits() else word.removesuffix("s"), kits(), "classes")
            waiting, count = waiting + [calling] * (count if word != calling else 1), 1
        elif waiting or len(words) == 1:
            found, waiting = found + [(each, int(word)) for each in waiting or USUAL_PARTY], []
        else:
            count = min(int(word), MAX_AT_ONCE + 1)
    if waiting or not found:
        raise ValueError(EXAMPLE)
    if len(found) > MAX_AT_ONCE or not all(1 <= level <= TOP_LEVEL for _, level in found):
        raise ValueError(f"Up to {MAX_AT_ONCE} characters at a time, of levels 1 to {TOP_LEVEL}.")
    return found


def add_kits(editor: Editor, wanted: list[tuple[str, int]]) -> None:
    def edit(draft: Draft) -> None:
        set_for_pathfinder(draft, editor)
        if draft.named_party:
            draft.take_party(draft.named_party)
        book, library = draft.scenario(unfinished=True).book, load_library(draft.packs)
        for calling, level in wanted:
            draft.entries("party").add(filled_out(calling, level, library, book))

    editor.change(edit)


def fill_out(editor: Editor, slot: Slot) -> None:
    """It keeps its name, class, level and plan. Raises `ValueError`."""
    sheet = editor.creature(slot).sheet
    if len(sheet.classes) != 1:
        raise ValueError("A kit is for a creature of one class.")
    if any(getattr(sheet.profile, each) not in (None, ()) for each in FIGURES):
        raise ValueError("It has figures from a real sheet, which a kit would not change.")
    ((calling, level),) = sheet.classes.items()
    fields = filled_out(calling, level, load_library(editor.draft.packs), editor.scenario.book)
    plan = dict.fromkeys([*(each.text for each in sheet.profile.plan), *fields.get("plan", ())])
    cleared = dict.fromkeys((*FILLED, "use", "classes", "second_nature", "attuned", "book"))
    editor.set(slot, cleared | fields | {"name": sheet.profile.name, "plan": [*plan] or None})

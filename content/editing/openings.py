"""Turns that were played by hand, as the first lines of their creatures' plans."""

from collections.abc import Iterable, Iterator

from content.editing.drafts import Draft, put
from content.editing.editor import Editor, table_of
from content.files.plan_lines import BARE, MAX_PARTS
from engine import commands as c
from engine.game.history import Position


def order_words(command: c.Command | None) -> Iterator[str]:
    """As a plan has it. Nothing for what a plan can't say."""
    match command:
        case c.InTurn():
            yield from (words for each in command.steps for words in order_words(each))
        case c.Use() | c.Cast():
            deed = f"use {command.feat}" if isinstance(command, c.Use) else f"cast {command.spell}"
            yield f"{deed} {command.target or '' if command.at is None else f'at {command.at}'}".strip()
        case c.Move(to=str(whom)):
            yield f"move to {whom}"
        case c.Move() | c.Withdraw() | c.Run():
            height = "" if command.height is None else f" {command.height}"
            yield f"{type(command).__name__.lower()} {command.feet}{height}"
        case c.ChargeAt():
            yield f"charge {command.target}" + (f" with {command.feat}" if command.feat else "")
        case c.Parley():
            yield f"parley {command.target}"
        case _ if (verb := type(command).__name__.lower()) in BARE:
            yield verb


def keep_as_opening(editor: Editor, played: Iterable[Position]) -> list[str]:
    """Gives the names of those whose plans changed. Of several who share an entry, the first to act leads."""
    slots = {(each.side, each.sheet.profile.name): slot for slot, each in editor.bands() if not slot.fight}
    turns: dict[tuple[tuple[int, str], int], tuple[str, list[str]]] = {}
    for position in played:
        state = position.before.state if position.before else None
        if state and state.phase == "turn" and not state.leg and (orders := [*order_words(position.command)]):
            doer = state.creatures[state.active or ""]
            if (key := (doer.side, doer.sheet.profile.name)) in slots:
                first, said = turns.setdefault((key, state.round), (doer.id, []))
                said += orders if first == doer.id else []
    changed = dict.fromkeys(key for key, _ in turns)

    def edit(draft: Draft) -> None:
        for key in changed:
            lines = {f"if round {n}:": said for (who, n), (_, said) in turns.items() if who == key}
            old = [each.text for each in editor.creature(slots[key]).sheet.profile.plan]
            new = [f"{when} {'; '.join(said[:MAX_PARTS])}" for when, said in lines.items()]
            kept = [each for each in old if not each.lower().startswith((*lines,))]
            put(table_of(draft, slots[key]), "plan", new + kept)

    if changed:
        editor.change(edit)
    return [name for _, name in changed]

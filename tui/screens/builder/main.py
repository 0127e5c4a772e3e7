"""The builder's main screen: all that is in the encounter, and the ways of adding to it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from content import ContentError
from content.editing.characters import MAX_AT_ONCE, add_kits, fill_out, party_wanted, set_for_pathfinder
from content.editing.drafts import Draft
from content.editing.editor import CREATURES, Editor, Slot
from content.editing.teaching import settle_gap
from content.files.paths import DATA, home
from content.importer.importing import Imported
from content.importer.party import join_party
from content.loading.named_files import saved_parties
from engine.model.creature import FOES, PARTY, Creature
from engine.schema.fields import STEP, SourceKind
from engine.schema.profile import Missing
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.vista import draw_vista
from tui.screens.asking import Ask, AskText
from tui.screens.base import Page
from tui.screens.builder import catalogues
from tui.screens.builder.form import Form
from tui.screens.builder.panels import LiveOdds, View
from tui.screens.builder.paste import PasteBox
from tui.screens.builder.plan import PlanEditor
from tui.screens.builder.teach import Teach
from tui.screens.picker import Picker
from tui.screens.saving import ask_to_save, file_name, save_as
from tui.shell import keys
from tui.text.deeds import terrain_words
from tui.text.ground_fields import PATCHES
from tui.text.rows import Row
from tui.text.words import calling, stretch_words
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture


class Item(NamedTuple):
    entry: Entry
    subject: Slot | str
    """The entry that it stands for, or what to say of it."""
    act: Callable[[], object] | None = None
    remove: Callable[[], object] | None = None


class Builder(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,minus", "count(-1)", show=False),
        Binding("right,plus", "count(1)", "how many", key_display="←→"),
        keys.REMOVE,
        Binding("P", "plan", "plan", tooltip="The plan of a hero or an enemy"),
        Binding("k", "kit", "kit", tooltip="Fill a class and a level out into a character"),
        Binding("u,left_square_bracket", "undo", "undo", key_display="u"),
        Binding("w,ctrl+s", "save", "save", key_display="w", tooltip="Write it to a file"),
        Binding("ctrl+r", "rehearse", "rehearse", key_display="^r", tooltip="Ctrl+R: to the GM's table"),
    ]
    TOPIC = "builder"

    def __init__(self, editor: Editor) -> None:
        super().__init__(classes="browser builder")
        self.editor, self.items = editor, list[Item]()
        self.heading, self.menu, self.view = Static(classes="title"), Menu(look_first=True), View(editor)
        self.picture = Picture(self._draw, "vista")

    def compose(self) -> ComposeResult:
        key_bar = KeyBar()
        key_bar.first = (
            "enter",
            "w",
            "ctrl+s",
            "ctrl+r",
            "P",
            "k",
            "right",
            "plus",
            "delete",
            "backspace",
            "u",
        )
        yield from (
            self.heading,
            LiveOdds(self.editor),
            self.picture,
            Horizontal(self.menu, self.view),
            key_bar,
        )

    def on_mount(self) -> None:
        self._show()

    def _draw(self, width: int, height: int) -> Canvas:
        return draw_vista(self.editor.scenario, width, height)

    def _items(self) -> Iterator[Item]:
        def way(name: str, about: str, act: Callable[[], object]) -> Item:
            return Item(Entry(name, style=p.SKY), about, act)

        bands, scenario = list(self.editor.bands()), self.editor.scenario
        for slot, hero in bands:
            if slot.part == "party":
                yield Item(Entry(hero.name, calling(hero)), slot)
            elif slot.part == "allies":
                yield Item(Entry(hero.sheet.profile.name, f"ally ×{hero.sheet.profile.count}"), slot)
            yield from self._gaps(slot, hero) if slot.part != "enemies" else ()
        about = "Stat blocks from the NPC Codex, Hero Lab or Pathbuilder, or a Hero Lab portfolio."
        yield way("+ Import characters", about, self._paste)
        yield way("+ Party by level", "Equipped characters from a class and a level.", self._kits)
        yield way("+ New hero", "Class, level and scores, or the totals from a real sheet.", self._new_hero)
        yield way("+ Ready hero", "One for each class, to take as it is or to change.", self._ready_hero)
        if saved_parties():
            yield way("+ Saved party", "In place of these heroes.", self._saved_party)
        if scenario.heroes:
            yield way("+ Ally", "Any creature, on the party's side.", partial(self._enemy, "allies"))
            yield Item(Entry("  When it runs", scenario.conduct.runs.replace("-", " ")), Slot("conduct"))
            yield way("  Save the party", "For use in any scenario.", self._save_party)
        for slot, foe in bands:
            if slot.part == "enemies":
                profile, leg = foe.sheet.profile, f"leg {slot.fight + 1} " if slot.fight else ""
                might = f"might {profile.might:g} " if profile.might != 1 else ""
                late = f"round {profile.arrives} " if profile.arrives > 1 else ""
                name = " ".join([*profile.templates, profile.name])
                yield Item(
                    Entry(name[0].upper() + name[1:], f"{leg}{late}{might}×{profile.count}", p.EMBER), slot
                )
                yield from self._gaps(slot, foe)
        yield way("+ Enemy", "Search the built-in enemies and your own.", self._enemy)
        about = "Pathfinder monsters, from a web page or a PDF."
        yield way("+ Paste stat blocks", about, partial(self._paste, foes=True))
        yield way(
            "+ New enemy", "Type its figures in.", partial(self._add, Slot("enemies"), {"name": "Enemy"}, 0)
        )
        ground = scenario.ground
        note = f"{ground.distance} ft apart, {ground.width} wide" if ground else "in ranks"
        yield Item(Entry("Ground", note, p.GREEN), Slot("ground"))
        for number, patch in enumerate(ground.patches if ground else ()):
            note = stretch_words(patch.start, patch.end)
            yield Item(
                Entry(f"  {patch.name or terrain_words(patch)}", note, p.GREEN), Slot("patches", number)
            )
        if ground:
            yield way("+ Patch", "Difficult ground, cover, dark, fog, fire or a doorway.", self._patch)
        for number, source in enumerate(scenario.site.sources):
            note = f"refills {source.share(scenario.site.at):.0%}"
            yield Item(Entry(source.name, note, p.VIOLET), Slot("sources", number))
        yield way("+ Source", "A leyline, a well, a relay or a lantern.", self._source)
        yield Item(Entry("Name, place and house rules"), Slot("top"))

    def _gaps(self, slot: Slot, creature: Creature) -> Iterator[Item]:
        for gap in (
            each for each in creature.sheet.profile.gaps if each.weight == "major" and not each.needs
        ):
            about = (
                f"The game does not play {gap.name} yet. Enter teaches it; Delete calls it minor. {gap.text}"
            )
            teach, waive = partial(self._teach, slot, gap), partial(settle_gap, self.editor, slot, gap, None)
            yield Item(Entry(f"  ! {gap.name}", style=p.GOLD), about, teach, waive)

    def _show(self, subject: Slot | None = None) -> None:
        """The cursor stays on its line, even where that has moved, unless it is sent to a `subject`."""
        was = subject or (self.items[self.menu.at].subject if self.items else None)
        self.items = list(self._items())
        at = next((n for n, each in enumerate(self.items) if each.subject == was), self.menu.at)
        self.heading.update(Text(self.editor.scenario.name + (" (not saved)" if self.editor.unsaved else "")))
        self.menu.show((each.entry for each in self.items), at)
        self.picture.redraw()
        self.on_option_list_option_highlighted()

    def _try(self, work: Callable[[], object]) -> None:
        try:
            work()
        except (ContentError, ValueError) as error:
            self.notify(str(error), severity="error", markup=False)
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self.view.show(self.items[self.menu.at].subject)

    def on_option_list_option_selected(self) -> None:
        _, subject, act, _ = self.items[self.menu.at]
        if act and self.is_active:
            act()
        elif isinstance(subject, Slot) and self.is_active:
            self._edit(subject)

    def _edit(self, slot: Slot, at: int = 0) -> None:
        self.app.push_screen(Form(self.editor, slot, at), lambda _: self._show())

    def _teach(self, slot: Slot, gap: Missing) -> None:
        self.app.push_screen(Teach(self.editor, slot, gap), lambda _: self._show())

    def _add(self, where: Slot, fields: dict[str, Any], edit_at: int | None = None) -> None:
        def work() -> None:
            slot = self.editor.add(where, fields)
            if edit_at is None:
                self._show(slot)
            else:
                self._edit(slot, edit_at)

        self._try(work)

    def _new_hero(self) -> None:
        self._add(Slot("party"), {"name": "Hero", "class": next(iter(self.editor.scenario.book.classes))}, 0)

    def _ready_hero(self) -> None:
        book = self.editor.scenario.book
        picker = Picker("Which hero?", catalogues.creatures(book, book.heroes, PARTY))
        self.app.push_screen(picker, lambda id: self._add(Slot("party"), {"use": id}) if id else None)

    def _enemy(self, part: Literal["enemies", "allies"] = "enemies") -> None:
        book, what = self.editor.scenario.book, "enemy" if part == "enemies" else "ally"
        picks = catalogues.creatures(book, book.enemies, FOES)
        picker = Picker(f"Which {what}? Try a name, a kind, or CR 3", picks)
        self.app.push_screen(picker, lambda id: self._add(Slot(part), {"use": id}) if id else None)

    def on_paste(self, event: events.Paste) -> None:
        """A file that is dropped on a terminal comes as its path. Once there are heroes, blocks are foes."""
        if self.is_active and event.text.strip():
            self._paste(event.text, foes=bool(self.editor.scenario.heroes))

    def _paste(self, text: str = "", *, foes: bool = False) -> None:
        self.app.push_screen(PasteBox(text, foes=foes), lambda read: self._take(read) if read else None)

    def _take(self, read: list[Imported]) -> None:
        def edit(draft: Draft) -> None:
            if friends := [each for each in read if each.role != "foe"]:
                set_for_pathfinder(draft, self.editor)
                join_party(draft, friends)
            for each in (each for each in read if each.role == "foe"):
                draft.fights()[0].add({"use": each.id})

        if len(read) > MAX_AT_ONCE:  # a bestiary to choose from, and no encounter
            self._try(self.editor.reload)
            self.notify(f"{len(read)} creatures are in your packs now. Find them under + Enemy.")
            return
        self._try(lambda: self.editor.change(edit))
        part = "enemies" if read[-1].role == "foe" else "party"
        slots = [slot for slot, _ in self.editor.bands() if slot.part == part and not slot.fight]
        self._show(slots[-1] if slots else None)

    def _kits(self, text: str = "", fault: str = "") -> None:
        def typed(text: str | None) -> None:
            try:
                if text:
                    self._try(partial(add_kits, self.editor, party_wanted(text)))
                    self._show(Slot("party"))
            except ValueError as error:
                self._kits(text or "", str(error))

        note = fault or "7 gives a fighter, a rogue, a cleric and a wizard. Or name them: bard 7, monk 6"
        self.app.push_screen(AskText("Which level?", text, note=note, longest=200), typed)

    @property
    def _creature(self) -> Slot | None:
        slot = self.items[self.menu.at].subject
        return slot if isinstance(slot, Slot) and slot.part in CREATURES else None

    def action_kit(self) -> None:
        if slot := self._creature:
            self._try(partial(fill_out, self.editor, slot))
        else:
            self._kits()

    def action_plan(self) -> None:
        if slot := self._creature:
            self.app.push_screen(PlanEditor(self.editor, slot), lambda _: self._show())
        else:
            self.notify("Go to a hero or an enemy first.")

    def _source(self) -> None:
        def chosen(answer: int | None) -> None:
            if answer is not None:
                x, y = (round(each) for each in self.editor.scenario.site.at)
                place = {"at": [x + 2, y]} if answer else {"path": [[x + 2, y - 5], [x + 2, y + 5]]}
                self._add(Slot("sources"), {"kind": kinds[answer], **place}, 1)

        kinds = get_args(SourceKind)
        self.app.push_screen(Ask("Which kind?", [], [each.capitalize() for each in kinds]), chosen)

    def _patch(self) -> None:
        def chosen(answer: int | None) -> None:
            if answer is not None and (ground := self.editor.scenario.ground):
                (name, fields), start = [*PATCHES.items()][answer], ground.distance // 3 // STEP * STEP
                self._add(Slot("patches"), {"name": name, "from": start, "to": start + STEP, **fields}, 1)

        self.app.push_screen(Ask("Which kind?", [], [*PATCHES]), chosen)

    def _saved_party(self) -> None:
        def chosen(id: str | None) -> None:
            if id:
                self._try(lambda: self.editor.change(lambda draft: draft.take_party(paths[id])))

        paths = saved_parties()
        self.app.push_screen(Picker("Which party?", catalogues.parties(paths)), chosen)

    def _save_party(self) -> None:
        def named(name: str | None) -> None:
            if name:
                path = home() / "parties" / file_name(name, ".toml")
                save_as(self.app, path, partial(self._write_party, name))

        self.app.push_screen(AskText("Call the party", longest=50), named)

    def _write_party(self, name: str, path: Path) -> None:
        self.editor.draft.party_alone(name).save(path)
        self._show()

    def _write(self, path: Path) -> None:
        self.editor.save(path)
        self._show()

    def action_count(self, direction: int) -> None:
        slot = self.items[self.menu.at].subject
        if isinstance(slot, Slot) and slot.part in ("enemies", "allies"):
            count = max(1, self.editor.creature(slot).sheet.profile.count + direction)
            self._try(lambda: self.editor.set(slot, {"count": count}))

    def action_remove(self) -> None:
        entry, slot, _, remove = self.items[self.menu.at]
        if remove:
            self._try(remove)
        elif isinstance(slot, Slot) and slot.part not in ("top", "ground", "conduct"):
            self.notify(f"Removed {entry.name.strip()}. Press u to undo it.", markup=False, timeout=3)
            self._try(lambda: self.editor.remove(slot))

    def action_undo(self) -> None:
        self._try(self.editor.undo)

    def action_save(self) -> None:
        editor, draft = self.editor, self.editor.draft
        if editor.has_own_file:
            save_as(self.app, draft.path, self._write, force=True)
            return
        if draft.borrowed_party and not draft.path.is_relative_to(DATA):
            path = draft.path.with_stem(f"{draft.path.stem}-{draft.borrowed_party.stem}")
        elif editor.came_from_a_file:
            path = draft.path
        else:
            path = home() / "scenarios" / file_name(editor.scenario.name, ".toml")
        ask_to_save(self.app, "Save the encounter as", path, self._write, lambda: draft.dependencies)

    def action_rehearse(self) -> None:
        if self.editor.scenario.heroes:
            self._try(lambda: self.leybound.rehearse(self.editor.draft))
        else:
            self.notify("Add a hero first.")

    def action_back(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 0:
                self.action_save()
            elif answer == 1:
                self.leybound.leave_builder()

        if self.editor.unsaved:
            rows = [Row("", "There are changes that are not saved.")]
            self.app.push_screen(Ask("Leave the builder?", rows, ["Save", "Leave without saving"]), answered)
        else:
            self.leybound.leave_builder()

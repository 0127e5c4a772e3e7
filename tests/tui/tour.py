"""A way to every screen, with whatever names a test chooses for the heroes, the foes and the players."""

import json
from contextlib import asynccontextmanager

from attrs import evolve

from content import load_scenario
from content.editing.drafts import Draft
from content.files.paths import home
from engine import commands as c
from engine.expedition.run import Sleep
from tests.engine.expedition.trail import do, in_a_fight, meet, new_run
from tests.tui.player import at_the_keys
from tui.play.expedition import ExpeditionSession
from tui.play.hot_seat import HotSeat
from tui.play.room.game import SharedGame
from tui.play.room.opening import open_room
from tui.play.session import Session

AWKWARD = ("=[b]竜[/][@click=app.quit]<i>$x\x1b[31m\x9b2J e\u0301 " + "竜x" * 250)[:500]
SCENE = """
name = {name}
text = {name}
sources = [{{ kind = "well", name = {name}, at = [1, 0] }}]
party = [
  {{ use = "ilva", name = {name}, initiative = 50 }},
  {{ use = "brann", name = {name} }},
]
enemies = [{{ use = "cinder-wolf", name = {name}, count = 2, ignored = [{name}] }}, {{ use = "hexer" }}]
"""


class Stage:
    def __init__(self, name):
        self.name, self.path = name, home() / "scenarios" / "scene.toml"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(SCENE.format(name=json.dumps(name, ensure_ascii=False)), encoding="utf-8")
        self.scenario = load_scenario(self.path)
        self.plain = self.scenario.name

    def title(self, app):
        app.show_title()

    def fight(self, app):
        app.start(self.scenario)

    def outcome(self, app, session=None):
        session = session or Session.start(self.scenario, 1)
        while session.state.fighting:
            session.lines.extend(session.do(c.Auto()).lines)
        app.resume(session)

    def camp(self, app):
        session = Session.start(self.scenario, 1)
        session.do(c.Camp())
        app.resume(session)

    def hot_seat(self, app):
        app.resume(HotSeat.start(self.scenario, 1).seat_again({self.scenario.party[0].id: self.plain[:16]}))

    def table(self, app):
        app.rehearse(Draft.open(self.path))

    def tracker(self, app):
        app.track_scenario(self.scenario, self.path)

    def host(self, app):
        room = open_room(0)
        room.play(SharedGame.of_scenario(self.scenario, "scene", 1))
        room.tap(room.guests.with_secret(room.admit(self.name)), "", "sit", self.scenario.party[0].id)
        app.host(room, 0, "127.0.0.1")

    def builder(self, app):
        app.build(Draft.open(self.path))

    def demo(self, app):
        app.show_demo()

    def set_up_expedition(self, app):
        app.set_up_expedition()

    def _run(self):
        run = new_run(party=["wizard", "warrior"])
        run.state.creatures = {
            id: evolve(each, name=self.plain[:24]) for id, each in run.state.creatures.items()
        }
        run.state.sort_into_sides()
        return run

    def road(self, app):
        app.resume(ExpeditionSession(self._run()))

    def road_fight(self, app):
        run = in_a_fight()
        while run.state.active != "oru":
            do(run, c.Auto())
        app.resume(ExpeditionSession(run))

    def event(self, app):
        run = self._run()
        app.resume(ExpeditionSession(meet(run, next(iter(run.book.events)))))

    def ending(self, app):
        run = self._run()
        while not run.ending:
            do(run, Sleep())
        app.resume(ExpeditionSession(run))


WAYS = {
    "title": ("Title", "title"),
    "more": ("Ask", "title", "up", "up", "enter"),
    "scenarios": ("Scenarios", "title", "enter", "up"),
    "fight": ("Fight", "fight"),
    "room view": ("Fight", "fight", "v"),
    "hidden view": ("Fight", "fight", "x"),
    "help": ("Help", "fight", "question_mark"),
    "inspect": ("Inspect", "fight", "i"),
    "log": ("LogBook", "fight", "a", "l"),
    "codex": ("Codex", "fight", "c"),
    "composer": ("Composer", "fight", "3", "enter"),
    "saving": ("AskText", "fight", "w"),
    "outcome": ("Outcome", "outcome"),
    "camp": ("Camp", "camp"),
    "memory": ("Memory", "camp", *["down"] * 4, "enter"),
    "expedition setup": ("ExpeditionSetup", "set_up_expedition"),
    "road": ("Road", "road", "enter"),
    "road fight": ("Fight", "road_fight"),
    "road composer": ("Composer", "road_fight", "3", "enter"),
    "event": ("Road", "event", "enter"),
    "ending": ("Ending", "ending"),
    "demo": ("Watch", "demo", "space"),
    "hot seat": ("HotSeatFight", "hot_seat"),
    "seating": ("Seating", "hot_seat", "s"),
    "lobby": ("HostScreen", "host"),
    "hosted fight": ("HostScreen", "host", "enter", "a"),
    "invitation": ("Invitation", "host", "enter", "q"),
    "table": ("GmFight", "table"),
    "table camp": ("GmCamp", "table", "colon", *"camp", "enter"),
    "prompt": ("Prompt", "table", "colon", *"set", "space"),
    "branches": ("Branches", "table", "a", "u", "g", "b"),
    "waiting": ("Waiting", "table", "t", "enter"),
    "report": ("ReportPage", "table", "o"),
    "tracker": ("TrackerScreen", "tracker", "enter", "enter", "a"),
    "builder": ("Builder", "builder"),
    "form": ("Form", "builder", "enter"),
    "picker": ("Picker", "builder", "+ Ready hero"),
    "paste": ("PasteBox", "builder", "+ Paste"),
    "teach": ("Teach", "builder", "  ! "),
    "plan": ("PlanEditor", "builder", "P"),
}
"""The screen's class, how the game is opened, and the keys or the menu's lines that lead on."""


@asynccontextmanager
async def at(place, name="Low Ford", size=(80, 24)):
    screen, opening, *keys = WAYS[place]
    async with at_the_keys(size=size, opening=getattr(Stage(name), opening)) as player:
        await player.until(lambda: opening != "host" or type(player.screen).__name__ == "HostScreen")
        for key in keys:
            await (player.pick if " " in key else player.press)(key)
        if place == "report":
            await player.until(lambda: type(player.screen).__name__ == screen)
            await player.settle()
        assert type(player.screen).__name__ == screen
        yield player

"""Plays a crash report again, in an empty data folder, and lets its error be raised.

usage: python scripts/reproduce.py FILE
"""

import asyncio
import json
import os
import sys
import tempfile
from contextlib import chdir
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from textual import events

from content.editing.drafts import Draft
from content.storage.campaigns import Campaign, CampaignFile, Moment, Roster, campaign_path
from content.storage.snapshots import converter_for, read_book
from engine import State, Step
from engine.expedition.run import Run
from tui import cli
from tui.app import Leybound
from tui.play.expedition import ExpeditionSession
from tui.play.hot_seat import HotSeat
from tui.play.rehearsal import Rehearsal
from tui.play.seeds import SEEDS
from tui.play.session import Session
from tui.play.tracker import Tracker


def subject_of(data):
    match data:
        case {"text": text, "path": path}:
            return Draft(text, Path(path))
        case {"draft": draft, "seed": seed}:
            return Rehearsal(subject_of(draft), seed)
        case {"book": book, "run": run}:
            return ExpeditionSession(converter_for(read_book(book)).structure(run, Run))
        case {"book": book, "tracked": state}:
            moment = Moment(converter_for(read_book(book)).structure(state, State), 0)
            campaign = Campaign("crash", Roster({}, {}, ""), datetime.now(), [], [moment])
            return Tracker(campaign, CampaignFile(campaign_path("crash")))
        case {"book": book, "state": state, "seats": seats}:
            steps = [Step(converter_for(read_book(book)).structure(state, State), ())]
            session = (Session if seats is None else HotSeat).taken_over(steps, [])
            session.game.players = seats or {}
            return session
    return None


async def at_the_screens(app, trail):
    async with app.run_test(size=tuple(trail["size"])) as pilot:

        async def come_to_rest():
            await pilot.pause()
            while pilot.app.is_running and pilot.app.screen.has_class("moving"):
                pilot.app.screen.stage.skip()
                await pilot.pause()

        for kind, *what, moving in trail["inputs"]:
            await (pilot.pause() if moving else come_to_rest())
            if kind == "click":
                await pilot.click(offset=what[:2], button=what[2])
            elif kind == "resize":
                await pilot.resize_terminal(*what)
            else:
                pilot.app.post_message(events.Key(*what) if kind == "key" else events.Paste(*what))
        await come_to_rest()


def reproduce(path):
    def open_screens(*args, **how):
        asyncio.run(at_the_screens(Leybound(*args, **how), data))

    def opening(app):
        subject = subject_of(data["subject"])
        getattr(app, data["way"])(*filter(None, [subject]))
        SEEDS.seed(data["seed"])

    data = json.loads(path.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, LEYBOUND_HOME=folder):
        named = {name: Path(name).name for name in data["files"]}
        for name, text in (data["home"] | data["files"]).items():
            # The report is somebody else's file, and may put nothing outside this folder.
            place = Path(named.get(name, name)).resolve().relative_to(Path(folder).resolve())
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_text(text, encoding="utf-8")
        SEEDS.seed(data["seed"])
        if data["way"] or not data["arguments"]:
            open_screens(opening=data["way"] and opening, guest=data["guest"])
        else:
            with patch("tui.window.open_screens", open_screens):
                cli.app([named.get(each, each) for each in data["arguments"]], standalone_mode=False)


if __name__ == "__main__":
    reproduce(Path(sys.argv[1]))
    print("It did not happen again.")

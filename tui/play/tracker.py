"""A real table's evening: its positions, its log, and the file that keeps both."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

from content import ContentError
from content.files.writing import write_text
from content.storage.campaigns import (
    Campaign,
    CampaignFile,
    Moment,
    Told,
    campaign_path,
    load_campaign,
)
from content.storage.party_now import campaign_id, keep_party_now, party_file, roster_of
from engine import Refusal, Scenario, State, events
from engine import commands as c
from engine.game.carrying import at_the_table
from engine.game.proposals import Proposal
from engine.rng import Rng, stream
from tui.play.seeds import fresh_seed
from tui.text.evening import evening_markdown, told_of

MAX_UNDO = 500
NEW_EVENING = timedelta(hours=12)
"""A log that began this long ago is put away between fights, and the next begins."""


class Tracker:
    def __init__(self, campaign: Campaign, file: CampaignFile) -> None:
        self.file, self.name, self.roster, self.began = file, campaign.name, campaign.roster, campaign.began
        self.log, self.moments = list(campaign.log), list(campaign.moments)
        self._undone: list[tuple[Moment, list[Told]]] = []
        self.version = 0
        self.trouble = ""
        """Why the last command could not be saved."""
        self.watched_by_players = False
        self.watchers: list[Callable[[], None]] = []

    @classmethod
    def resumed(cls, path: Path, *, put_away: bool = True) -> Self:
        """Raises `ContentError`."""
        file = CampaignFile(path)
        tracker = cls(load_campaign(path), file)
        if put_away and not tracker.state.fighting:
            tracker._put_away_old_log()
        return tracker

    @classmethod
    def begun(
        cls, scenario: Scenario, source: Path, seed: int | None, earlier: "Tracker | None" = None
    ) -> Self:
        """`source` is the party's file. Without `earlier` it is rested, and any old campaign is set aside."""
        id = earlier.name if earlier else campaign_id(scenario, source)
        file = earlier.file if earlier else CampaignFile(campaign_path(id))
        state = at_the_table(
            scenario, fresh_seed() if seed is None else seed, earlier.state if earlier else None
        )
        if earlier:
            earlier._put_away_old_log()
        else:
            file.set_aside()
        log = [*(earlier.log if earlier else ()), Told(scenario.name, "title")]
        moment = Moment(state, len(log), len(log), len(log))
        began = earlier.began if earlier else datetime.now()
        tracker = cls(Campaign(id, roster_of(scenario, source), began, log, [moment]), file)
        tracker._changed()
        return tracker

    def __copy__(self) -> Self:
        """A copy that later entries to this one do not change."""
        return type(self)(Campaign(self.name, self.roster, self.began, self.log, self.moments), self.file)

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def salt(self) -> int:
        """Tells entries apart that leave the fight's dice where they were. Undo puts it back."""
        return len(self.log)

    def dice(self) -> Rng:
        return Rng(stream(self.state.rng, f"entry {self.salt}"))

    def commit(self, proposal: Proposal) -> None:
        assert proposal.before is self.state and not proposal.due
        was, start = self.now, len(self.log)
        self.log += told_of(proposal)
        turned = any(isinstance(each, events.TurnBegan | events.Camped) for each in proposal.events)
        acted = not turned and (
            was.acted or any(isinstance(each, c.Act | c.Damage) for each in proposal.commands)
        )
        self.moments.append(
            Moment(proposal.after, len(self.log), start if turned else was.turn_from, start, acted)
        )
        del self.moments[: -MAX_UNDO - 1]
        self._undone.clear()
        self._changed()

    def undo(self) -> list[Told]:
        """Gives the lines that were taken back. Raises `Refusal`."""
        if len(self.moments) < 2:
            raise Refusal("There is nothing to undo.")
        moment = self.moments.pop()
        lines, self.log = self.log[self.now.told :], self.log[: self.now.told]
        self._undone.append((moment, lines))
        self._changed()
        return lines

    def redo(self) -> None:
        if not self._undone:
            raise Refusal("There is nothing to redo.")
        moment, lines = self._undone.pop()
        self.moments.append(moment)
        self.log += lines
        self._changed()

    def markdown(self) -> str:
        return evening_markdown(self.name, self.began, self.log)

    def _put_away_old_log(self) -> None:
        if datetime.now() - self.began > NEW_EVENING and self.log:
            write_text(
                self.file.path.with_name(f"{self.file.path.stem}-{self.began:%Y-%m-%d-%H%M}.md"),
                self.markdown(),
            )
            self.began, self.log, self.moments = datetime.now(), [], [Moment(self.state, 0)]

    def _changed(self) -> None:
        self.version, path, self.trouble = self.version + 1, self.file.path, ""
        try:
            self.file.keep(Campaign(self.name, self.roster, self.began, self.log, self.moments))
            keep_party_now(self.file.path.stem, self.roster, self.state)
        except ContentError as error:
            self.trouble = f"Not saved. {error}"
        if self.file.path != path:
            self.trouble = (
                f"Another copy is tracking this party, so this one now saves as {self.file.path.stem}."
            )
        for tell in self.watchers:
            tell()


def campaign_of(scenario: Scenario, path: Path, party: Path | None) -> tuple[Path, Path]:
    """The file of the scenario's party, and where that party's campaign is kept."""
    source = party_file(path, party)
    return source, campaign_path(campaign_id(scenario, source))

"""Which of the expedition's foes and relics a player has come across."""

from collections.abc import Mapping

from attrs import frozen

from engine.expedition.run import Run
from engine.schema.book import Rulebook
from engine.schema.journey import Land


@frozen
class Discoveries:
    """By id, whether each has been met. A foe that is in no band is not among them."""

    foes: Mapping[str, bool]
    relics: Mapping[str, bool]


def foes_of(land: Land) -> set[str]:
    bands = *land.bands, *land.elites, *land.bosses, *filter(None, [land.boss])
    return {id for band in bands for id in band.foes}


def discoveries(book: Rulebook, deeds: Mapping[str, int], run: Run | None = None) -> Discoveries:
    """`deeds` are those of other runs, and `run` is the one being played."""
    known = {*deeds, *(run.deeds if run else ())}
    # One that was summoned into this fight has not been counted.
    present = {each.sheet.profile.name for each in run.state.creatures.values()} if run else set()
    foes = {id for land in book.journey.lands for id in foes_of(book.lands[land])}
    return Discoveries(
        {id: f"met {id}" in known or book.enemies[id].name in present for id in foes},
        {id: f"offered {id}" in known or f"took {id}" in known for id in book.relics},
    )

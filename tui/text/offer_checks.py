"""The checks of the feats that an offer would teach, at the chance that this hero would have."""

from engine.expedition.growth import improve
from engine.expedition.run import Run
from engine.model.creature import Creature
from engine.queries.forecast import works_chance
from engine.schema.journey import Gain
from tui.text.rows import Row
from tui.text.words import percent


def check_rows(run: Run, hero: Creature, gain: Gain) -> list[Row]:
    if not (gain.feat or gain.trait):
        return []
    improve(run, taught := hero.copy(), Gain(feat=gain.feat, trait=gain.trait))
    return [
        Row(
            "Check",
            f"{each.name}, {each.check.upper()} {each.check_dc}: "
            f"{percent(works_chance(run.state, taught, each))} to work for {hero.name}",
            "bad",
        )
        for id, each in taught.sheet.abilities.items()
        if each.check and id not in hero.sheet.abilities
    ]

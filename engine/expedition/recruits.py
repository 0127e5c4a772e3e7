"""The hero that each class sets out with."""

from attrs import evolve

from engine.errors import RuleError
from engine.model.sheet import Sheet
from engine.schema.book import Rulebook
from engine.schema.journey import Calling
from engine.schema.profile import Profile, Start
from engine.sheets.build import build_sheet


def callings_of(book: Rulebook) -> dict[str, Calling]:
    """A calling for every class, even for a pack's class that defines none."""
    return {
        id: book.callings.get(id) or Calling(id=id, name=each.name, hero="", attributes=(each.attribute,))
        for id, each in book.classes.items()
    }


def recruit_sheet(book: Rulebook, id: str, level: int, name: str = "") -> Sheet:
    calling, rules = callings_of(book)[id], book.rules
    ready = book.heroes.get(calling.hero) or Profile(name=calling.name)
    share = rules.first_points + rules.level_points * (level - 1)
    profile = evolve(
        ready,
        name=name or ready.name,
        calling=id,
        might=calling.might,
        rank=calling.rank or ready.rank,
        classes={},
        level=level,
        stamina_points=share * (2 * calling.stamina + 1) // 8,
        magic_points=None,
        feats=(*ready.feats, *calling.feats, *book.journey.feats),
        materials=calling.materials or None,
        twists=() if calling.materials else None,
        traits=(*ready.traits, *calling.traits, *filter(None, [calling.signature])),
        items=calling.items + ready.items,
        spells=(),
        book=ready.book + ready.spells,
        attuned=(),
        second_nature=(),
        start=Start(),
        rations=0,
    )
    try:
        return build_sheet(evolve(profile, spells=ready.spells, attuned=ready.attuned), book)
    except RuleError:
        sheet = build_sheet(profile, book)
    for spell in ready.spells:
        try:
            sheet = build_sheet(evolve(sheet.profile, spells=(*sheet.profile.spells, spell)), book)
        except RuleError:
            continue
    return sheet

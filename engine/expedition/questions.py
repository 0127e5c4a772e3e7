"""Dealing the options of a question: what a level, a find or a trader offers."""

from collections.abc import Iterator

from attrs import evolve

from engine.expedition.growth import feats_for, spells_for, suits
from engine.expedition.recruits import callings_of
from engine.expedition.run import MAX_HEROES, Question, Run
from engine.expedition.spoils import makings, may_bear, relic_draft
from engine.model.creature import Creature
from engine.rng import Rng
from engine.schema.journey import Gain, Option, RoadEvent
from engine.schema.profile import Power

OFFERED = 3
LEAVE = Option(name="Move on")


def deal(run: Run) -> None:
    """Deals options until the first question has some, or no question is left."""
    while run.questions and not run.questions[0].options:
        first, *rest = run.questions
        options = tuple(_options(run, first, run.rng(first.topic)))
        run.questions = (evolve(first, options=options), *rest) if options else tuple(rest)


def raisable(run: Run) -> Creature | None:
    dead = (hero for hero in run.state.heroes if hero.status == "dead")
    return next((hero for hero in dead if not (hero.fate and hero.fate.death_effect)), None)


def road_event(run: Run) -> RoadEvent | None:
    """Picks an event that has not come yet. Half the time it is one that the party needs."""
    met = {None: True, "gap": len(run.living) < MAX_HEROES, "dead": raisable(run) is not None}
    land, rng = run.country.id, run.rng("event")
    here = [each for each in run.book.events.values() if land in (each.lands or (land,)) and met[each.needs]]
    fresh = [each for each in here if each.id not in run.seen] or here
    needed = [each for each in fresh if each.needs]
    return rng.pick(needed if needed and rng.below(2) else fresh) if fresh else None


def gear_found(run: Run, rng: Rng) -> list[str]:
    """What someone in the party could use, in a random order, with what it has already at the end."""
    book, held = run.book, {id for hero in run.living for id in hero.sheet.profile.items}
    found = (
        id for id in rng.shuffled(run.country.gear) if any(suits(book, h, book.items[id]) for h in run.living)
    )
    return sorted(found, key=lambda id: id in held)


def _options(run: Run, question: Question, rng: Rng) -> Iterator[Option]:
    book, hero = run.book, run.state.creatures.get(question.hero or "")
    if question.topic == "trader":
        yield from _wares(run, rng)
    elif question.topic == "item":
        item = book.items[question.subject]
        takers = [each for each in run.living if suits(book, each, item)]
        yield from (Option(name=each.name, hero=each.id, gain=Gain(item=item.id)) for each in takers)
        yield from [Option(name="Leave it")] if takers else []
    elif question.topic == "relic":
        yield from relic_draft(run, rng)
    elif question.topic == "bearer":
        bearers = [each for each in run.living if may_bear(each, book.relics[question.subject])]
        yield from (
            Option(name=each.name, hero=each.id, gain=Gain(relic=question.subject)) for each in bearers
        )
    elif question.topic == "makings":
        yield from makings(run, rng)
    elif question.topic == "recruit":
        absent = [each for each in callings_of(book).values() if each.id not in run.callings.values()]
        for calling in rng.shuffled(absent)[:OFFERED] if len(run.living) < MAX_HEROES else ():
            yield Option(name=calling.name, hero=calling.id, gain=Gain(recruit=True))
    elif question.topic == "spell":
        learners = [hero] if hero else run.living
        found = [(each, spell) for each in learners for spell in spells_for(book, each, beyond=hero is None)]
        for each, spell in rng.shuffled(found)[:OFFERED]:
            yield Option(name=spell.name, hero=each.id, gain=Gain(spell=spell.id))
    elif hero and hero.status != "dead":
        yield from (evolve(each, hero=hero.id) for each in _growth(run, question, hero, rng))


def _growth(run: Run, question: Question, hero: Creature, rng: Rng) -> Iterator[Option]:
    book, journey, sheet = run.book, run.book.journey, hero.sheet
    calling, points = callings_of(book)[run.callings[hero.id]], book.rules.level_points

    def traits(ids: tuple[str, ...]) -> list[Option]:
        useful = (book.traits[id] for id in ids if id not in sheet.profile.traits)
        return [
            Option(name=each.name, gain=Gain(trait=each.id))
            for each in useful
            if sheet.casters or not (each.ap or each.bonus_cap or each.true_nature)
        ]

    if question.topic == "level":
        for path in calling.paths:
            for step in [id for id in path.steps if id not in sheet.profile.traits][:1]:
                yield Option(name=f"{path.name}: {book.traits[step].name}", gain=Gain(trait=step))
        others = [Option(name=each.name, gain=Gain(spell=each.id)) for each in spells_for(book, hero)] or [
            Option(name=book.feats[id].name, gain=Gain(feat=id)) for id in feats_for(book, hero, calling)
        ]
        yield from rng.shuffled(others)[:1] or [Option(name="Nothing more")]
        yield Option(name="Split SP and MP myself…", gain=Gain(find="points"))
    elif question.topic == "points":
        for stamina in range(points, -1, -1):
            yield Option(name=f"+{stamina} SP, +{points - stamina} MP", gain=Gain(stamina=stamina))
    elif question.topic == "attribute":
        for name, score in sheet.scores.items():
            yield Option(
                name=f"{name.upper()} {score} → {score + journey.attribute_step}", gain=Gain(attribute=name)
            )
    elif question.topic == "talent":
        feats = [
            Option(name=book.feats[id].name, gain=Gain(feat=id)) for id in feats_for(book, hero, calling)
        ]
        yield from (rng.shuffled(feats)[: OFFERED - 1] + rng.shuffled(traits(journey.talents)))[:OFFERED]
    elif question.topic == "mythic":
        powers: list[Power] = ["mage-strike"] if sheet.single.melee else []
        if sheet.casters:
            arcane = sheet.casters[0].calling.magic == "arcane"
            powers += ["flexible-counterspell", "arcane-potency" if arcane else "divine-potency"]
        for power in powers:
            if power not in sheet.profile.mythic or power.endswith("potency"):
                yield Option(name=power.replace("-", " ").title(), gain=Gain(power=power))
        yield from rng.shuffled(traits(journey.mythic_talents))[: 1 if sheet.casters else 2]
        if book.relics:
            yield Option(name="A relic, of three", gain=Gain(find="relic"))


def _wares(run: Run, rng: Rng) -> Iterator[Option]:
    book, journey = run.book, run.book.journey
    yield LEAVE
    meal = len(run.living)
    yield from [Option(name="A night's food", price=meal * journey.ration_price, gain=Gain(rations=meal))] * 2
    for id in rng.shuffled(journey.potions)[:2]:
        yield Option(name=book.items[id].name, price=journey.potion_price, gain=Gain(item=id))
    for id in gear_found(run, rng)[:2]:
        yield Option(name=book.items[id].name, price=journey.gear_price, gain=Gain(item=id))
    if any(spells_for(book, hero, beyond=1) for hero in run.living):
        yield Option(name="A spell, of three", price=journey.spell_price, gain=Gain(find="spell"))
    if rng.below(2):
        yield Option(name="A god's lantern", price=journey.lantern_price, gain=Gain(lanterns=1))
    if meal < MAX_HEROES:
        yield Option(name="A hired hand", price=journey.recruit_price, gain=Gain(recruit=True))

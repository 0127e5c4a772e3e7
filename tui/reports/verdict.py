"""A rehearsal's figures in a few plain sentences."""

from collections.abc import Iterator

from engine.simulation.tally import PARLEY
from tui.reports.figures import Data
from tui.text.words import counted, listed, percent

GRADES = (
    (0.97, 0.02, "a safe"),
    (0.9, 0.1, "an easy"),
    (0.75, 0.3, "a fair"),
    (0.5, 0.6, "a dangerous"),
    (0.15, 1.0, "a deadly"),
    (0.0, 1.0, "a hopeless"),
)
"""The least wins and the most mourning that earn each word."""
EXPECTED = {
    "trivial": range(2),
    "easy": range(2),
    "average": range(2),
    "challenging": range(3),
    "hard": range(1, 4),
    "epic": range(2, 5),
    "beyond epic": range(3, 6),
}
"""For each of the book's words, the grades that agree with it."""
WORTH_SAYING, MAX_MINOR = 0.1, 6
LINGERS = {
    "petrified": "petrification",
    "negative_levels": "negative levels",
    "ability_drain": "ability drain",
    "ability_damage": "ability damage",
    "disease": "disease",
    "poison": "poison",
}


def blamed(cause: Data) -> str:
    return f"{cause['enemy']}'s {cause['deed']}" if cause["enemy"] else cause["deed"]


def verdict(data: Data) -> list[str]:
    return [
        *_doubt(data),
        *_danger(data),
        *_book(data),
        *_lingers(data),
        *_causes(data),
        *_matters(data),
        *_parley(data),
        *_strain(data),
        *_play(data),
        *_opening(data),
        *_day(data),
    ]


def brief_verdict(data: Data) -> list[str]:
    return [*_doubt(data), *_danger(data), *_lingers(data)]


def _grade(data: Data) -> int:
    wins, lost = data["win"]["rate"], data["any_lost"]
    return next(n for n, (least, most, _) in enumerate(GRADES) if wins >= least and lost <= most)


def _book(data: Data) -> Iterator[str]:
    if "encounter" in data and "day" not in data and data["trust"] != "none":
        word = data["encounter"]["difficulty"]
        if _grade(data) not in EXPECTED[word]:
            way = "easier" if _grade(data) < EXPECTED[word][0] else "harder"
            yield f"Its CR calls it {word}, but for this party it plays {way} than that."


def _matters(data: Data) -> Iterator[str]:
    for each in [each for each in data.get("matters", ()) if each["clear"]][:1]:
        change = (
            each["change"].replace("The ", "the ", 1) if each["change"].startswith("The ") else each["change"]
        )
        wins, lost = percent(each["win"]["rate"]), percent(each["any_lost"])
        yield f"What matters most: if {change}, wins are {wins} and a hero is lost in {lost}."


def _favoured(data: Data) -> str:
    sides = {each["favours"] for each in data["missing"] if each["weight"] == "major"}
    return "may be wrong either way" if len(sides) > 1 else f"flatter the {sides.pop()}"


def warnings(data: Data) -> Iterator[str]:
    """A line for each creature's major gaps, one for the minor ones, and one for what is guessed (P10)."""
    major: dict[str, list[str]] = {}
    for each in data["missing"]:
        if each["weight"] == "major":
            major.setdefault(each["creature"], []).append(each["name"])
    for number, (creature, names) in enumerate(major.items()):
        lead = "Nor" if number else f"These odds {_favoured(data)}. Not played"
        yield f"{lead} for {creature}: {'; '.join(names).rstrip('.')}."
    if minor := list(dict.fromkeys(each["name"] for each in data["missing"] if each["weight"] == "minor")):
        more = f"; and {len(minor) - MAX_MINOR} more" if minor[MAX_MINOR:] else ""
        yield f"Minor, and not played: {'; '.join(minor[:MAX_MINOR]).rstrip('.')}{more}."
    if guessed := [f"{each['creature']}'s {each['name'].lower()}" for each in data["guessed"]]:
        more = f"; and {len(guessed) - MAX_MINOR} more" if guessed[MAX_MINOR:] else ""
        yield f"Played as guessed from its prose, so check it: {'; '.join(guessed[:MAX_MINOR])}{more}."
    if any(each["needs"] == "distance" and each["weight"] == "major" for each in data["missing"]):
        yield "Flight, charges and reach are played only on the line: give the scenario a distance."


def _doubt(data: Data) -> Iterator[str]:
    if major := [each for each in data["missing"] if each["weight"] == "major"]:
        first = f"{major[0]['creature']}'s {major[0]['name'].partition(' (')[0]}"
        more = f" and {counted(len(major) - 1, 'other major thing')}" if major[1:] else ""
        were = "were" if more else "was"
        yield f"No verdict: {first}{more} {were} not played, so these odds {_favoured(data)}."


def _lingers(data: Data) -> Iterator[str]:
    found = []
    for name, words in LINGERS.items():
        hero = max(data["heroes"].values(), key=lambda each: each["lingers"][name])
        if hero["lingers"][name] >= WORTH_SAYING / 5:
            found.append(f"{words} ({hero['name']}, in {percent(hero['lingers'][name])} of runs)")
    if found:
        yield f"What lingers: {listed(found)}."


def _danger(data: Data) -> Iterator[str]:
    grade = GRADES[_grade(data)][2]
    rounds = counted(round(data["rounds"]["mean"]), "round")
    what = "day" if "day" in data else "fight"
    if data["trust"] == "none":
        yield f"As far as it was played, the {what} lasts about {rounds}."
    else:
        yield f"For {data['tactics']} play this is {grade} {what}, of about {rounds}."
    shares = {outcome: count / data["runs"] for outcome, count in data["outcomes"].items()}
    ends = {
        "the whole party goes down": shares["defeat"],
        "the party gets out, carrying any fallen,": shares["retreat"] + shares["fled"],
        "neither side can finish it": shares["stalemate"],
    }
    if told := [f"{words} in {percent(share)}" for words, share in ends.items() if share >= 0.02]:
        yield f"Of all runs, {' and '.join(told)}."
    if not data["any_lost"]:
        yield "No hero was lost in any run."
        return
    worst, *others = sorted(data["heroes"].values(), key=lambda hero: -hero["lost"])
    stands_out = bool(others) and worst["lost"] > 1.1 * others[0]["lost"]
    who = f", most often {worst['name']} ({percent(worst['lost'])})" * stands_out
    yield f"A hero is lost in {percent(data['any_lost'])} of runs{who}."


def _causes(data: Data) -> Iterator[str]:
    def most(measure: str) -> tuple[str, str]:
        cause = max(data["causes"], key=lambda each: each[measure])
        return blamed(cause), percent(cause[measure] / sum(each[measure] for each in data["causes"]))

    # Most of those lost in a wipe are only felled, so the few who die may say little.
    deadly = sum(each["kills"] for each in data["causes"]) > data["heroes_lost"] / 2
    worst, ends = ("kills", "deaths") if deadly else ("fells", "heroes felled")
    told = [
        "{}, with {} of the {}".format(*most(measure), noun)
        for measure, noun in (("harm", "harm"), (worst, ends))
        if any(each[measure] for each in data["causes"])
    ]
    if len(told) == 2 and most("harm")[0] == most(worst)[0]:
        yield f"The chief danger is {told[0]} and {most(worst)[1]} of the {ends}."
    elif len(told) == 2:
        yield f"The chief dangers are {told[0]}, and {told[1]}."
    elif told:
        yield f"The chief danger is {told[0]}."


def _parley(data: Data) -> Iterator[str]:
    beaten = sum(each["beaten"] for each in data["deeds"]) or 1
    talked = sum(each["beaten"] for each in data["deeds"] if each["deed"] == PARLEY) / beaten
    if talked >= WORTH_SAYING:
        yield f"Of the foes beaten, {percent(talked)} yield to parley, which a house rule can forbid."


def _strain(data: Data) -> Iterator[str]:
    for key, does in (
        ("paid", "runs out of points and pays HP"),
        ("overcast", "overcasts"),
        ("death_effect", "dies of a death effect"),
    ):
        hero = max(data["heroes"].values(), key=lambda each: each[key])
        if hero[key] >= (WORTH_SAYING / 10 if key == "death_effect" else WORTH_SAYING):
            yield f"{hero['name']} {does} in {percent(hero[key])} of runs."


def _play(data: Data) -> Iterator[str]:
    if "compare" in data:
        rates = sorted(
            (each["win"]["rate"], name) for name, each in data["compare"].items() if name != "random"
        )
        (low, worst), (high, best) = rates[0], rates[-1]
        if high - low < WORTH_SAYING:
            yield "How well the group plays hardly changes who wins."
        else:
            yield f"How the group plays matters: {worst} wins {percent(low)} and {best} {percent(high)}."


def openings_by(data: Data) -> tuple[list[Data], list[Data]]:
    """The scenario's own with those that differ only in distance, and with those only in surprise."""
    own, order = data["openings"][0], ["enemies", None, "party"]
    return (
        sorted(
            (each for each in data["openings"] if each["surprised"] == own["surprised"]),
            key=lambda each: each["distance"],
        ),
        sorted(
            (each for each in data["openings"] if each["distance"] == own["distance"]),
            key=lambda each: order.index(each["surprised"]),
        ),
    )


def _opening(data: Data) -> Iterator[str]:
    if "openings" not in data:
        return
    (near, *_, far), (sprung, _, caught) = openings_by(data)
    if _differ(near, far):
        yield (
            f"Distance matters: {percent(near['win']['rate'])} wins from {near['distance']} ft, "
            f"and {percent(far['win']['rate'])} from {far['distance']}."
        )
    if _differ(sprung, caught):
        yield (
            f"Surprise matters: {percent(sprung['win']['rate'])} wins if the foes are surprised, "
            f"and {percent(caught['win']['rate'])} if the party is."
        )


def _differ(one: Data, other: Data) -> bool:
    low, high = sorted((one["win"], other["win"]), key=lambda each: each["rate"])
    return bool(high["rate"] - low["rate"] >= WORTH_SAYING and high["low"] > low["high"])


def _day(data: Data) -> Iterator[str]:
    fights = [leg for leg in data.get("day", ()) if leg["kind"] == "fight"]
    ended = [(leg["reached"] * (1 - leg["won"]), leg["name"]) for leg in fights]
    if len(fights) > 1 and max(ended)[0]:
        yield f"The day most often goes wrong at {max(ended)[1]} ({percent(max(ended)[0])} of runs)."
    if nearer := data.get("camping_nearer"):
        now, then = data["win"], nearer["win"]
        if now["low"] <= then["rate"] <= now["high"]:
            yield f"Camping at a source makes no clear difference: {percent(then['rate'])} wins."
        else:
            yield f"Camping at a source takes wins from {percent(now['rate'])} to {percent(then['rate'])}."

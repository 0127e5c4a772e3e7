"""Finding the creatures that a phrase names."""

import re
from collections.abc import Sequence

from engine.creatures.creature import Creature
from engine.magic.phrase import MOST_WORDS, Words, split
from engine.rulebook.composer import Lexicon


def mentions(lexicon: Lexicon, text: str, present: Sequence[Creature]) -> tuple[list[Creature], str]:
    """Those meant, and the phrase without their names.

    A name is replaced by a pronoun, so that a Frost Drake isn't read as frost, and "the ogre's armour"
    is read as "his armour" is.
    """
    names: dict[Words, Creature] = {}
    for creature in sorted(present, key=lambda each: each.status != "up"):
        whole, kind = split(creature.id), split(creature.sheet.profile.name)
        for name in whole, whole[len(kind) - 1 :], kind, kind[-1:]:
            names.setdefault(name, creature)
    words = split(re.sub(r"['’]s\b", " own", text))[: MOST_WORDS + 1]
    found, rest, at = [], [], 0
    while at < len(words):
        runs = (words[at:end] for end in range(len(words), at, -1))
        run = next((run for run in runs if run in names or _singular(run) in names), None)
        if run is None:
            rest.append(words[at])
            at += 1
            continue
        if rest[-1:] == ["the"]:
            rest.pop()
        if set(rest[-2:]).isdisjoint(lexicon.bystanding):
            found.append(names.get(run) or names[_singular(run)])
        owns = words[at + len(run) : at + len(run) + 1] == ("own",)
        # "The hexers robes" is a dropped apostrophe where there is only one hexer.
        if run in names or sum(each.sheet is names[_singular(run)].sheet for each in present) == 1:
            rest.append("his" if owns or run not in names else "him")
        else:
            rest.append("them")
        at += len(run) + owns
    return found, " ".join(rest)


def _singular(run: Words) -> Words:
    return (*run[:-1], re.sub(r"ves$", "f", run[-1]).removesuffix("s"))

"""Finding the creatures that a phrase names."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from engine.creatures.creature import Creature
from engine.magic.phrase import MOST_WORDS, Words, known, split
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
    words = split(re.sub(r"['’]s\b|(?<=s)['’](?=\s)", " own", text))[: MOST_WORDS + 1]
    singles = [name[0] for name in names if len(name) == 1]
    words = tuple(
        word if known(lexicon, word) or _singular((word,)) in names else _mistyped(word, singles)
        for word in words
    )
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
        owns = words[at + len(run) : at + len(run) + 1] == ("own",)
        if set(rest[-2:]).isdisjoint(lexicon.bystanding):
            found.append((owns, names.get(run) or names[_singular(run)]))
        # "The hexers robes" is a dropped apostrophe where there is only one hexer.
        if run in names or sum(each.sheet is names[_singular(run)].sheet for each in present) == 1:
            rest.append("his" if owns or run not in names else "him")
        else:
            rest.append("their" if owns else "them")
        at += len(run) + owns
    if len({creature.side for _, creature in found}) == 1:
        # In "fling the wolves' embers at the ogre", the ogre is meant.
        found.sort(key=lambda each: each[0])
    return [creature for _, creature in found], " ".join(rest)


def _mistyped(word: str, names: Sequence[str]) -> str:
    return next(iter(get_close_matches(word, names, 1, 0.75)), word) if len(word) > 3 else word


def _singular(run: Words) -> Words:
    return (*run[:-1], re.sub(r"ves$", "f", run[-1]).removesuffix("s"))

"""The signatures of the classes that live by SP or MP, and each step of their paths."""

from engine import events as e
from tests.scene import Scene, hero, post

CLUB = [{"name": "club", "bonus": 5, "damage": "10"}]


def foe(**fields):
    return post(**{"sp": 20, "mp": 20, "ac": 10, "attacks": CLUB, "initiative": -90, **fields})


def stage(calling, *traits, foes=None, **fields):
    """Ann has the traits and the turn. Then come Bo, and the foes. Every club does 10."""
    plain = {"level": 3, "hp": 50, "sp": 20, "mp": 20, "ac": 10, "attacks": CLUB, "rank": "front"}
    ann = hero("Ann", calling, **{**plain, "traits": list(traits), "initiative": 90, **fields})
    return Scene([ann, hero("Bo", "fighter", **plain)], foes or foe())


def hits(whom, face=15):
    return f"turn post; roll post {face}; use strike {whom}"


def test_a_called_out_foe_aims_badly_at_friends_and_pays_for_wounding_one():
    scene = stage("warrior", "challenger").play(f"use call-out post; roll ann 15; {hits('bo')}")
    assert [each.bonus for each in scene.seen(e.Attacked)] == [1, 5]
    assert (scene.lost("bo"), scene.lost("post"), scene.ann.sp, scene.state.active) == (10, 10, 18, "ann")


def test_a_called_out_foe_that_takes_the_challenge_owes_nothing():
    scene = stage("warrior", "challenger").play(f"use call-out post; {hits('ann')}")
    assert (scene.last(e.Attacked).bonus, scene.lost("post")) == (5, 0)


def test_the_wall_calls_out_a_rank_halves_its_blows_and_tires_it():
    scene = stage("warrior", "challenger", "in-the-way", "all-comers", "long-stare")
    scene.play(f"use call-them-all post; {hits('bo')}")
    assert (scene.lost("bo"), scene.post.sp, scene.post.mp) == (5, 17, 18)

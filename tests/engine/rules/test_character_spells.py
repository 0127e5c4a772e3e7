"""The spells of imported characters that lean on more than one effect."""

from tests.scene import Scene, post


def cast(spell, target="doer", foe=None, dice="", **fields):
    doer = {"name": "Doer", "level": 13, "hp": 200, "ap": 100, "spells": [spell]} | fields
    bite = {"name": "bite", "bonus": 30, "damage": "5"}
    scene = Scene([doer], post(attacks=[bite], **foe or {}), rules={"ruleset": "anvil"})
    return scene.play(f"turn post; turn doer; {dice}cast {spell} {target}")


def bitten(scene):
    return scene.play("turn post; roll post 10; use strike doer")


def test_a_dragons_form_brings_its_breath():
    scene = cast("form-of-the-dragon-1").play("turn doer; roll post 1; use young-breath post")
    assert 6 <= scene.lost("post") <= 48
    assert scene.play("turn doer").refusal("use young-breath post")


def test_a_new_shape_replaces_the_old():
    scene = cast("elemental-body-2", spells=["elemental-body-2", "giant-form-1"])
    scene.play("turn doer; cast giant-form-1")
    assert (scene.doer.has("elemental-body-2"), scene.doer.has("giant-form-1")) == (False, True)


def test_defensive_shock_discharges_once():
    scene = bitten(cast("defensive-shock"))
    assert 6 <= (shocked := scene.lost("post")) <= 36
    assert bitten(scene).lost("post") == shocked


def test_an_antilife_shell_keeps_off_only_the_living():
    assert bitten(cast("antilife-shell")).lost("doer") == 0
    assert bitten(cast("antilife-shell", foe={"kind": "undead"})).lost("doer") == 5


def test_an_acid_pit_goes_on_burning_and_a_plain_one_does_not():
    for spell, burns in ("acid-pit", True), ("create-pit", False):
        scene = cast(spell, "post", dice="roll post 1; ")
        fall = scene.lost("post")
        assert (scene.play("turn post").lost("post") > fall) == burns


def test_a_litany_of_righteousness_doubles_its_reciters_blows():
    sword = {"name": "sword", "bonus": 30, "damage": "7"}
    scene = cast("litany-of-righteousness", "post", {"subtypes": ["evil"]}, "roll post 1; ", attacks=[sword])
    assert scene.play("roll doer 10; use strike post").lost("post") == 14

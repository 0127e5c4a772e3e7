import gzip
import json
from pathlib import Path

import pytest

from content import ContentError, load_scenario
from content.loading.named_files import built_in_scenarios
from content.storage.replays import load_replay, replay_text
from engine.ai import decide
from tests.tui.player import at_the_keys, played
from tests.tui.test_cli import leybound
from tui.play.session import Session
from tui.screens.game_night.watch import Watch
from tui.text.log import narrate

SAMPLE = Path(__file__).parent.parent / "content" / "samples" / "replay-1.json.gz"


def fought(name="ford-of-cinders"):
    session = Session.start(load_scenario(name), 1)
    while session.state.fighting:
        session.do(decide(session.state))
    return session.game.history.last_fight()


def story(steps):
    told = [line.text for step in steps for line in narrate(step.events, step.state)]
    return told, [[(each.hp, each.sp, each.ap) for each in step.state.creatures.values()] for step in steps]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "fight.json").write_text(replay_text(fought()), encoding="utf-8")
    return tmp_path / "fight.json"


@pytest.mark.parametrize("name", built_in_scenarios())
def test_any_fight_is_told_again_word_for_word(name, tmp_path):
    steps = fought(name)
    (tmp_path / "fight.json").write_text(replay_text(steps), encoding="utf-8")
    assert story(load_replay(tmp_path / "fight.json")) == story(steps)


def test_it_shows_what_happened_after_the_content_has_changed(file, pack):
    before = story(load_replay(file))
    pack('[enemies.cinder-wolf]\nextends = "ogre"\nname = "Impostor"\n[feats.claymore]\ncost = 9')
    assert story(load_replay(file)) == before


def test_a_replay_of_format_1_opens(tmp_path):
    (tmp_path / "old.json").write_bytes(gzip.decompress(SAMPLE.read_bytes()))
    steps = load_replay(tmp_path / "old.json")
    assert (steps[-1].state.outcome, story(steps)[0][0]) == ("victory", "The fight begins.")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace("Brann", "Bronn", 1), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"format": 99}), "newer"),
    ],
)
def test_a_damaged_file_is_explained(file, spoil, why):
    file.write_text(spoil(file.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(ContentError, match=why):
        load_replay(file)
    result = leybound("replay", str(file))
    assert result.exit_code == 2 and why in result.stderr


@played
async def test_a_fight_is_saved_watched_rewound_and_taken_over(home):
    async with at_the_keys(load_scenario("ford-of-cinders")) as player:
        await player.keep_pressing("a")
        steps = player.app.session.game.history.last_fight()
        await player.press("w", "enter", "escape", "escape")
        await player.pick("More")
        await player.pick("Replays")
        await player.press("enter", "space")
        assert isinstance(player.screen, Watch) and story(player.screen.reel.steps) == story(steps)
        await player.press(*["right"] * 5)
        at = player.screen.at
        await player.press("left", "enter")
        assert story(player.app.session.game.history.last_fight()[:at]) == story(steps[:at])
        await player.keep_pressing("a")
        assert player.state.outcome
    assert [each.name for each in (home / "replays").iterdir()] == ["ford-of-cinders-1.json"]


def test_it_outlasts_the_pack_that_gave_a_foe_its_template(tmp_path):
    (tmp_path / "p.toml").write_text(
        '[templates.stout]\ntext = ""\ncr = 1\nmodifiers = { stat = "ac", amount = 2 }'
    )
    (tmp_path / "s.toml").write_text(
        'packs = ["p.toml"]\nparty = ["brann"]\nenemies = { use = "ogre", templates = ["stout"] }'
    )
    (tmp_path / "fight.json").write_text(replay_text(steps := fought(tmp_path / "s.toml")), encoding="utf-8")
    assert story(load_replay(tmp_path / "fight.json")) == story(steps)

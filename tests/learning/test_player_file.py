import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

import gamesim
from gamesim import InputError
from gamesim.strategies.learning.storage import player_file, policy_in

QUICK = {"games": 200, "jobs": 1, "report": False}
PIG = Path(gamesim.__file__).parent / "examples" / "pig.py"


@pytest.fixture
def content(learnt):
    return (learnt.folder / "player.npz").read_bytes()


def changed(content, change):
    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
    description = json.loads(arrays["description"].tobytes())
    change(arrays, description)
    arrays["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def wins_against_coins(game, content, players=2):
    Path("mine.npz").write_bytes(content)
    result = gamesim.run(game, strategy=["mine.npz", *["coins"] * (players - 1)], **QUICK)
    return result.table("players").filter(strategy="mine.npz")["win"].mean(), result


def test_a_file_is_plain_arrays_and_comes_back_the_same(content):
    assert int(np.load(io.BytesIO(content), allow_pickle=False)["format"]) == 1
    assert player_file(policy_in(changed(content, lambda *_: None))) == content


FAULTS = {
    "pickle": lambda arrays, _: arrays.update({"weights.first": np.array([{}], object)}),
    "layer missing": lambda arrays, _: arrays.pop("weights.second"),
    "layer short": lambda arrays, _: arrays.update({"weights.first": arrays["weights.first"][1:]}),
    "not a number": lambda arrays, _: arrays["weights.third"].fill(np.nan),
    "slot out of range": lambda arrays, _: arrays["encoding.inputs"]["slot"].fill(10**6),
    "added slot out of range": lambda arrays, _: arrays["encoding.inputs"]["added"].fill(-1),
    "row out of range": lambda _, text: text["encoding"]["features"][0][1].__setitem__(0, -1),
    "slot twice": lambda _, text: text["encoding"]["slots"][0].__setitem__(1, 2),
    "endless list": lambda _, text: text["encoding"]["shapes"][0][1].update(places=10**12),
    "short reward": lambda _, text: text["about"].update(reward=[1]),
    "no players": lambda _, text: text["about"].update(players=0),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_file_whose_parts_are_wrong_is_refused(content, fault):
    with pytest.raises(InputError, match="mine.npz is damaged"):
        policy_in(changed(content, FAULTS[fault]), "mine.npz")


def test_a_cut_or_garbled_file_is_refused_or_unchanged(content):
    dice = random.Random(1)
    for _ in range(40):
        place = dice.randrange(len(content))
        with pytest.raises(InputError, match="damaged"):
            policy_in(content[:place])
        try:
            garbled = policy_in(content[:place] + bytes([content[place] ^ 255]) + content[place + 1 :])
        except InputError:
            continue
        assert player_file(garbled) == content


def test_a_file_that_unpacks_to_too_much_is_refused(content, monkeypatch):
    unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist())
    monkeypatch.setattr("gamesim.strategies.learning.storage._MOST_UNPACKED_BYTES", unpacked - 1)
    with pytest.raises(InputError, match="damaged"):
        policy_in(content, "large.npz")


def test_a_newer_format_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"newer format \(2\).*Upgrade"):
        policy_in(changed(content, lambda arrays, _: arrays.update(format=np.array(2))))


def test_a_missing_file_leaves_no_folder(market):
    with pytest.raises(InputError, match="gone.npz: there is no such file"):
        gamesim.run(market, strategy="gone.npz", **QUICK)
    assert not Path("results").exists()


def test_a_player_of_another_game_is_refused(market, learnt):
    file = learnt.folder / "player.npz"
    with pytest.raises(InputError, match="does not fit Pig: it was trained for Market"):
        gamesim.run(PIG, strategy=file, **QUICK)
    with pytest.raises(InputError, match="does not fit Pig"):
        gamesim.learn(PIG, from_=file, **QUICK)
    with pytest.raises(InputError, match="Ratto Zakko has no learned players"):
        gamesim.run("ratto-zakko", strategy=file, **QUICK)


def test_a_player_of_a_rewritten_game_is_refused(market, content):
    market.write_text(market.read_text().replace('"buy coin", "buy gem", "buy rock"', "(1, 2), (3, 4)"))
    with pytest.raises(InputError, match="another version of Market"):
        wins_against_coins(market, content)


def test_it_plays_on_after_a_small_edit(market, content):
    text = market.read_text().replace("self.bought += 1", "self.bought += 1; self.weather = dice.roll(3)")
    market.write_text(text.replace('"buy rock"]', '"buy rock", "buy sand"]'))
    assert wins_against_coins(market, content)[0] > 0.8


def test_it_plays_at_another_count_and_the_report_says_so(market, content):
    wins, result = wins_against_coins(market, content, players=4)
    assert wins > 0.7
    assert "mine.npz was trained at a table of 2" in result.findings[0]

from games.bots import fitting
from games.bots.weights import WEIGHTS, Weights

SMALL = ["--players", "6", "--pairs", "4", "--deals", "40", "--test-deals", "400"]


def test_it_improves_scrambled_weights_and_writes_them(tmp_path, capsys):
    output = tmp_path / "weights.json"
    fitting.main([str(output), *SMALL, "--steps", "12", "--scramble", "6"])
    fitted = Weights.load(output).groups

    assert "Written to" in capsys.readouterr().out
    assert fitted["safe_leads"].keys() == WEIGHTS.groups["safe_leads"].keys()
    assert fitted["moon_leads"] == WEIGHTS.groups["moon_leads"]


def test_it_writes_nothing_without_a_clear_gain(tmp_path, capsys):
    fitting.main([str(tmp_path / "weights.json"), *SMALL, "--steps", "1", "--style", "shooter"])

    assert "nothing is written" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())

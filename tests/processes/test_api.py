"""The API of a running site, as programs that know only its docs meet it."""

import re
import subprocess
import sys
from pathlib import Path

import requests

DOCS = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_bot_in_the_docs_finishes_a_game(make_site):
    site = make_site()
    site.serve()
    (game,) = site.demo("--players", 3, "--rounds", 1)
    (program,) = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)
    tokens = [player["token"] for player in game["players"]]
    # A second between looks is polite to a real site, and would make this test slow.
    quick = program.replace("time.sleep(1)", "time.sleep(0.25)")
    bots = [subprocess.Popen([sys.executable, "-c", quick, site.url, token]) for token in tokens]
    try:
        assert [bot.wait(180) for bot in bots] == [0, 0, 0]
    finally:
        for bot in bots:
            bot.kill()
    url, headers = f"{site.url}/api/v1/games/{game['id']}", {"Authorization": f"Bearer {tokens[0]}"}
    assert requests.get(url, headers=headers).json()["status"] == "finished"


def test_no_request_that_the_schema_suggests_breaks_the_server(make_site, tmp_path):
    site = make_site()
    server = site.serve()
    (game,) = site.demo()
    settings = tmp_path / "schemathesis.toml"
    settings.write_text(f'[parameters]\n"path.game_id" = {game["id"]}\n')
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance"
    run = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "--config-file", settings),
            *("run", f"{site.url}/api/v1/openapi.json", "--checks", checks),
            *("--header", f"Authorization: Bearer {game['players'][0]['token']}"),
            *("--phases", "coverage,fuzzing", "--max-examples", "15", "--seed", "7"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Traceback" not in server.output

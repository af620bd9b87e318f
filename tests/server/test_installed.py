"""The package works away from its source."""

import shutil
import subprocess
import sys

import pytest

from tests.support import soak
from tests.support.server import Server, environment
from tests.support.visitor import Visitor


def run(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, env=environment(), check=True)


def wheel(repository):
    run(sys.executable, "-m", "build", "--quiet", repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.soak
@pytest.mark.parametrize("source", soak.count([wheel], [wheel, git_url]))
def test_the_installed_command_plays_a_game_in_german(tmp_path, repository, source):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    run(*pip, "install", "--quiet", "--no-compile", source(repository))
    shutil.rmtree(repository)
    installed = set(venv.rglob("*"))

    with Server(tmp_path / "data", command=venv / "bin/tictactoe") as server:
        visitor = Visitor(server.url, language="de")
        page = visitor.open().choose(mode="local").play(14253)
        assert page.status == "Gewinner: X"
        assert visitor.open("/puzzle/1100/").press("#hint").has(".doubtful")
        assert visitor.open("/learn/free/").press("#begin").playable
        assets = page.html.select("link[rel=stylesheet], script")
        assert len(assets) == 4
        for asset in assets:
            response = visitor.http.get(asset.get("href") or asset["src"])
            assert response.status_code == 200
            assert "immutable" in response.headers["Cache-Control"]
            assert response.headers["Content-Encoding"] == "br"

    assert {
        path for path in set(venv.rglob("*")) - installed if "pycache" not in str(path)
    } == set()

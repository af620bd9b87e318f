"""The package works away from its source."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support import soak
from tests.support.server import FreshServer, environment
from tests.support.ultimate import examples
from tests.support.ultimate.study import entries, reviewed
from tests.support.visitor import Visitor


def run(*command, cwd=None):
    subprocess.run(list(map(str, command)), cwd=cwd, env=environment(), check=True)


def wheel(repository):
    run(sys.executable, "-m", "build", "--quiet", repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


def review_at(server):
    return entries(reviewed(Visitor(server.url), examples.LOST_BY_SMALL_STEPS))


@pytest.mark.soak
@pytest.mark.parametrize("source", soak.count([wheel], [wheel, git_url]))
def test_the_command_plays_and_reviews_writing_only_to_its_data_folder(
    tmp_path, repository, source
):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    run(*pip, "install", "--quiet", "--no-compile", source(repository))
    shutil.rmtree(repository)
    installed = set(venv.rglob("*"))
    (tmp_path / "file").touch()  # file modes do not bind root, but nobody can write below a file
    worker = partial(
        FreshServer,
        tmp_path / "data",
        command=venv / "bin/tictactoe",
        HOME=str(tmp_path / "file/home"),
        NUMBA_CACHE_DIR=None,
        PYTHONDONTWRITEBYTECODE="1",
    )

    with ThreadPoolExecutor(2) as threads:
        starting = [threads.submit(worker) for _ in range(2)]
        with starting[0].result() as one, starting[1].result() as other:
            first, second = threads.map(review_at, [one, other])  # so both compile the search
            assert (len(first), second, one.log, other.log) == (32, first, "", "")

    with worker() as server:
        assert review_at(server) == first
        visitor = Visitor(server.url, language="de")
        page = visitor.open().choose(mode="local").play(14253)
        assert page.status == "Gewinner: X"
        assert visitor.open("/puzzle/1100/").press("#hint").has(".ringed")
        assert visitor.open("/learn/free/").press("#begin").playable
        assets = page.html.select("link[rel=stylesheet], script")
        assert len(assets) == 4
        for asset in assets:
            response = visitor.http.get(asset.get("href") or asset["src"])
            assert response.status_code == 200
            assert "immutable" in response.headers["Cache-Control"]
            assert response.headers["Content-Encoding"] == "br"

    assert set(venv.rglob("*")) == installed

"""The tests run the installed package, in a folder with the files that the manual speaks of."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def arbiter():
    def run(*arguments):
        return subprocess.run([sys.executable, "-m", "pgn_arbiter", *arguments], capture_output=True, text=True, check=False)

    return run


@pytest.fixture(scope="session", autouse=True)
def furnished(tmp_path_factory):
    """One folder for all tests, since Spark's workers stay in the first."""
    folder = tmp_path_factory.mktemp("files")
    shutil.copytree(PROJECT / "fixtures", folder / "fixtures")
    (folder / "archive").mkdir()
    for name in ["games.pgn", "archive/a.pgn", "archive/b.pgn"]:
        shutil.copy(PROJECT / "fixtures/games.pgn", folder / name)
    shutil.copy(PROJECT / "fixtures/scoresheets.pgn", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        subprocess.run([sys.executable, "-m", "pgn_arbiter", "filter", "games.pgn", "-o", "month.pgn.zst"], check=True)
        yield


@pytest.fixture(scope="session")
def spark(furnished):
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    session = builder.config("spark.driver.host", "127.0.0.1").config("spark.sql.shuffle.partitions", "2").getOrCreate()
    yield session
    session.stop()

"""Stores and bundles as each format version wrote them. The files in formats/ are never made again."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

VERSIONS = sorted((Path(__file__).parent / "formats").iterdir())


def assert_whole(cli):
    trail = cli("show last --json").json
    assert (trail["run"]["overall"]["score"], trail["run"]["cost_usd"]) == (pytest.approx(100 / 3), 0.75)
    assert [sample["status"] for sample in trail["samples"]] == ["answered", "answered", "truncated"]
    assert [attempt["http_status"] for attempt in trail["samples"][0]["attempts"]] == [500, 200]
    assert trail["samples"][1]["reply"] == "nul \0 half \ud83d"
    assert cli("board grounded-qa --json").json["rows"][0]["rank"] == 1


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_an_old_store_opens_whole(cli, write, version):
    with closing(sqlite3.connect(write(".benchtrail/store.sqlite", ""))) as connection:
        connection.executescript((version / "store.sql").read_text())
    assert_whole(cli)
    assert cli("edition list --json").json["editions"][0]["state"] == "private"
    assert cli("token list --json").json["tokens"][0]["name"] == "ada"


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_an_old_bundle_verifies_and_imports_whole(cli, version):
    assert cli("import", version / "bundle.zip").code == 0
    assert_whole(cli)

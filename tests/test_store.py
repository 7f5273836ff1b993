import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from benchtrail.store import schema
from benchtrail.store.database import Database

STORE = Path(".benchtrail/store.sqlite")


def execute(statement):
    with closing(sqlite3.connect(STORE, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_todays_schema():
    with closing(Database(STORE)) as database, database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == schema.REVISION
        assert compare_metadata(context, schema.metadata) == []
    assert execute("PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    "edit", ["UPDATE attempts SET received = ''", "DELETE FROM attempts", "UPDATE samples SET scores = '{}'"]
)
def test_the_trail_cannot_be_edited(cli, sums, edit):
    cli("run -m baseline/empty", sums())
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(edit)


def test_a_store_from_a_newer_version_is_refused_and_left_alone(cli, sums):
    cli("run -m baseline/empty", sums())
    execute("UPDATE alembic_version SET version_num = '99'")
    before = STORE.read_bytes()
    done = cli("run sums.yaml -m baseline/echo")
    assert (done.code, "from a newer benchtrail" in done.err) == (2, True)
    assert STORE.read_bytes() == before


def test_a_damaged_store_gets_a_message(cli, write):
    write(STORE, "not a database " * 100)
    done = cli("runs")
    assert (done.code, "cannot be used: file is not a database" in done.err) == (2, True)


def test_reading_makes_no_store(cli):
    assert cli("runs --json").json == {"runs": []}
    assert cli("board sums").code == 2
    assert not STORE.parent.exists()


@pytest.mark.parametrize("place", ["some 100%/folder?", "sqlite:///some/file.db"])
def test_the_store_is_where_the_variable_says(cli, sums, monkeypatch, place):
    monkeypatch.setenv("BENCHTRAIL_STORE", place)
    cli("run -m baseline/empty", sums())
    assert (len(cli("runs --json").json["runs"]), STORE.exists()) == (1, False)


def test_any_reply_comes_back_as_it_was(cli, sums, provider):
    reply = "nul \x00 half \ud83d é " + "long " * 1_000_000 + "2"
    provider.script(reply)
    assert cli("run -m openai/mock --json", sums(1)).run["overall"]["score"] == 100
    assert cli("show last --json").json["samples"][0]["reply"] == reply

import fcntl
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import embedded
from gistline.store.database import CONNECTION_ERRORS, Database
from gistline.store.migrate import migrate
from tests.conftest import administer


def ask(database, query):
    with database.transaction() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


@pytest.mark.parametrize("name", ["home", "新闻, with 'marks' and " + "a long name " * 9])
def test_the_last_user_stops_the_private_server(tmp_path, name):
    settings = Settings(home=tmp_path / name)
    running = settings.home / "postgres/data/postmaster.pid"
    with open_database(settings) as first:
        with open_database(settings) as second:
            assert ask(second, "show listen_addresses") == ""
        assert ask(first, "select count(*) from story") == 0
        assert stat.S_IMODE(settings.socket_folder().stat().st_mode) == 0o700
        assert running.exists()
    assert not running.exists()


def test_commands_may_start_at_once_on_an_empty_home(tmp_path):
    def use(_):
        with open_database(Settings(home=tmp_path / "home")) as database:
            return ask(database, "select count(*) from article")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, range(4))) == [0] * 4


def test_a_missing_server_names_the_command_to_run(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "installed_servers", dict)
    with pytest.raises(GistlineError, match="apt-get install postgresql"), open_database(Settings(home=tmp_path)):
        pass


def test_a_newer_schema_is_refused(database):
    ask(database, "insert into migration values (9999) returning number")
    with pytest.raises(GistlineError, match="newer Gistline"):
        migrate(database)


@pytest.mark.parametrize("last", [9, 18, 33])
def test_the_schema_of_an_unreleased_version_is_refused_untouched(database, last):
    ask(
        database,
        f"delete from migration where number > 8; insert into migration select generate_series(9, {last})"
        " returning number",
    )
    with pytest.raises(GistlineError, match="migration 9 of an unreleased Gistline"):
        migrate(database)
    assert ask(database, "select max(number) from migration") == last


def test_a_migration_brings_its_grants_with_it(postgres):
    administer(postgres, "create role gistline_monitor")
    administer(postgres, "create database granted")
    with Database(postgres.replace("/postgres?", "/granted?")) as database:
        migrate(database)
        assert ask(database, "select has_table_privilege('gistline_monitor', 'backlog', 'select')")


def test_a_database_in_another_encoding_is_refused(postgres):
    administer(postgres, "create database bytes encoding 'SQL_ASCII' template template0")
    with Database(postgres.replace("/postgres?", "/bytes?")) as database, pytest.raises(GistlineError, match="UTF8"):
        migrate(database)


def test_a_connection_to_a_server_that_takes_no_writes_is_given_up(database):
    write = "update pruning set generation = 7 returning generation"
    ask(database, "select set_config('default_transaction_read_only', 'on', false)")
    with pytest.raises(CONNECTION_ERRORS):
        ask(database, write)
    assert ask(database, write) == 7


def test_a_command_that_froze_while_it_looked_at_the_server_holds_up_no_other(tmp_path):
    settings = Settings(home=tmp_path / "home")

    def use():
        with open_database(settings) as database:
            return ask(database, "select count(*) from article")

    with ThreadPoolExecutor() as pool, open_database(settings), (settings.home / "control.lock").open() as frozen:
        fcntl.flock(frozen, fcntl.LOCK_EX)
        assert pool.submit(use).result(60) == 0


def test_a_deleted_database_is_not_made_again_behind_a_running_system(tmp_path):
    settings = Settings(home=tmp_path / "home")
    with open_database(settings) as database:
        shutil.rmtree(settings.home / "postgres")
        with pytest.raises(GistlineError, match="moved or deleted"):
            embedded.keep_running(settings.home, settings.socket_folder())
    assert not (settings.home / "postgres").exists()
    with pytest.raises(CONNECTION_ERRORS):
        ask(database, "select 1")

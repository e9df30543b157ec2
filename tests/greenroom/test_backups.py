"""The real commands, on a real database."""

import json
import zipfile
from pathlib import Path

import pytest

from greenroom import backups
from greenroom.local import stores
from intake.errors import BadInput
from tests.conftest import MARIA, TOM
from tests.sandbox import Sandbox

KEPT = Path(__file__).parent / "kept"


def everything(box):
    tables = box.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    rows = {table: sorted(box.sql(f"SELECT t::text FROM {table} t")) for (table,) in tables}
    home = box.folder / "home"
    return rows, {str(p.relative_to(home)): p.read_bytes() for p in home.glob("reports/*/*")}


def altered(source, target, entry, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == entry else old.read(name))
    return target


def test_a_backup_brings_everything_back_in_another_home(sandbox, model, tmp_path):
    sandbox.json("run", sandbox.write_study(people=[MARIA, TOM], questions=["Où ça? 😀"]))
    sandbox.run("stop")
    sandbox.run("backup", backup := tmp_path / "all.zip").check_returncode()
    before = everything(sandbox)
    assert (backup.stat().st_mode & 0o777, len(before[1])) == (0o600, 1)

    (tmp_path / "other").mkdir()
    with Sandbox(tmp_path / "other", model.environment()) as other:
        other.run("restore", backup).check_returncode()
        assert everything(other) == before
        assert other.json("ask", 1, "And now?")["status"] == "done"

        later = other.export(1)
        broken = altered(backup, tmp_path / "bad.zip", backups.DATABASE, lambda sql: sql + b"oops;")
        assert other.run("restore", broken).returncode == 1
        assert other.export(1) == later

        kept = other.run("restore", backup).stderr.split()[-1]
        assert everything(other) == before
        other.run("restore", kept).check_returncode()
        assert other.export(1) == later


@pytest.mark.parametrize("backup", sorted(KEPT.glob("*.zip")), ids=lambda path: path.stem)
def test_what_an_earlier_version_stored_opens_whole(sandbox, backup):
    sandbox.run("restore", backup).check_returncode()
    assert_within(json.loads(backup.with_suffix(".json").read_text()), sandbox.export(1))
    assert sandbox.json("ask", 1, "And now?", "--probes", 0)["status"] == "done"


def assert_within(then, now):
    """A later export may have more keys, but no fewer."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_within(value, now[key])
    elif isinstance(then, list):
        for pair in zip(then, now, strict=True):
            assert_within(*pair)
    else:
        assert then == now


def test_migrations_run_after_a_backup_and_a_later_database_is_left_alone(sandbox):
    sandbox.run("list").check_returncode()
    folder = sandbox.folder / "home" / "backups"
    assert not folder.exists()
    sandbox.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    sandbox.sql("DROP TABLE django_session")
    assert "A backup is in" in sandbox.run("list").stderr
    assert sandbox.sql("SELECT count(*) FROM django_session") == [(0,)]
    with zipfile.ZipFile(next(folder.iterdir())) as backup:
        assert b"django_session" not in backup.read(backups.DATABASE)

    sandbox.sql("INSERT INTO django_migrations VALUES (999, 'findings', '0999_new', now())")
    assert "A later Greenroom" in sandbox.run("list").stderr


def test_a_file_that_is_no_whole_backup_is_refused(tmp_path):
    whole = next(KEPT.glob("*.zip"))
    (cut := tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-200])
    (text := tmp_path / "text.zip").write_text("Hello")
    later = altered(whole, tmp_path / "l.zip", backups.MIGRATIONS, lambda _: '["findings.0999_x"]')
    causes = {cut: "damaged", text: "not a Greenroom", later: "later", tmp_path / "no": "No such"}
    for path, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            backups.check(path)


def test_a_data_folder_keeps_its_major_version(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "HOME", tmp_path)
    assert stores.major() == stores.NEWEST_MAJOR
    (tmp_path / "postgres-17").mkdir()
    (tmp_path / "postgres-17" / "PG_VERSION").write_text("17\n")
    assert stores.major() == 17

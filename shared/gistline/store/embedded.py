"""The private Postgres in a Gistline home: the first command to need it starts it, and the last stops it."""

import fcntl
import os
import pwd
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gistline.domain.errors import GistlineError

_OLDEST = 14
_CONFIGURATION = """
listen_addresses = ''
shared_buffers = 64MB
max_wal_size = 2GB
random_page_cost = 1.1
log_checkpoints = off
"""


@contextmanager
def embedded_postgres(home: Path, sockets: Path) -> Iterator[str]:
    """Keeps the server running during the block, and gives its URL.

    Each user holds a shared lock on one file, so whoever can lock it alone is the last. The kernel drops the lock of a
    killed process. A second lock keeps starts and stops from overlapping.
    """
    server = Server(home, sockets)
    with (home / "users.lock").open("w") as users:
        with _locked(home / "control.lock"):
            fcntl.flock(users, fcntl.LOCK_SH)
            server.start()
        try:
            yield server.url
        finally:
            with _locked(home / "control.lock"):
                try:
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    pass
                else:
                    server.stop()
                fcntl.flock(users, fcntl.LOCK_UN)


def keep_running(home: Path, sockets: Path) -> None:
    with _locked(home / "control.lock"):
        Server(home, sockets).start()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


class Server:
    def __init__(self, home: Path, sockets: Path) -> None:
        self._folder, self._sockets = home.resolve() / "postgres", sockets / "postgres"
        self._account = _unprivileged_account() if os.geteuid() == 0 else None
        self.url = f"postgresql://gistline@/postgres?host={self._sockets}&port=5432"

    def start(self) -> None:
        if self._answers():
            return
        for folder in (self._folder, self._sockets):
            folder.mkdir(mode=0o700, exist_ok=True)
            if self._account:
                os.chown(folder, self._account.pw_uid, self._account.pw_gid)
        if not (self._folder / "data").exists():
            self._create()
        options = "-p 5432 -k {sockets}"
        self._run("pg_ctl", "start", "-t", "600", "-D", "{folder}/data", "-l", "{folder}/log", "-o", options)

    def stop(self) -> None:
        if self._answers():
            self._run("pg_ctl", "stop", "-t", "600", "-D", "{folder}/data", "-m", "fast")

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._sockets / ".s.PGSQL.5432")) == 0

    def _create(self) -> None:
        """Builds the data folder under another name, so that an interrupted first start leaves nothing half made."""
        draft = self._folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._run("initdb", "-D", "{folder}/draft", "-U", "gistline", "-A", "trust", "-E", "UTF8", "--no-locale")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write(_CONFIGURATION)
        draft.rename(self._folder / "data")

    def _run(self, program: str, *arguments: str) -> None:
        """Runs a Postgres program, with `{folder}` and `{sockets}` in its arguments filled in.

        Postgres refuses to run as root, and another account may not enter root's folders. So under root it gets the two
        folders as open descriptors, and nothing above them has to be opened up.
        """
        folders = {"folder": self._folder, "sockets": self._sockets}
        handles = {name: os.open(path, os.O_DIRECTORY) for name, path in folders.items() if self._account}
        paths = folders | {name: Path(f"/proc/self/fd/{handle}") for name, handle in handles.items()}
        try:
            done = subprocess.run(
                [self._programs() / program, *(argument.format_map(paths) for argument in arguments)],
                user=self._account.pw_uid if self._account else None,
                group=self._account.pw_gid if self._account else None,
                extra_groups=[] if self._account else None,
                pass_fds=list(handles.values()),
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                start_new_session=True,
            )
        finally:
            for handle in handles.values():
                os.close(handle)
        if done.returncode:
            cause = done.stderr.strip().partition("\n")[0]
            raise GistlineError(f"The embedded Postgres failed ({cause}). See {self._folder / 'log'}.")

    def _programs(self) -> Path:
        """The folder of the server's programs: of the version that made the data, or else the newest."""
        installed = installed_servers()
        marker = self._folder / "data" / "PG_VERSION"
        if not marker.exists() and max(installed, default=0) >= _OLDEST:
            return installed[max(installed)]
        version = int(marker.read_text()) if marker.exists() else None
        if version in installed:
            return installed[version]
        wanted, package = (version, f"postgresql-{version}") if version else (f"{_OLDEST} or later", "postgresql")
        raise GistlineError(f"Postgres {wanted} is not installed. Run `sudo apt-get install {package}`.")


def installed_servers() -> dict[int, Path]:
    """The folders that hold a Postgres server, by its major version."""
    on_path = shutil.which("postgres")
    found = [
        *Path("/usr/lib/postgresql").glob("*/bin/postgres"),
        *Path(sys.prefix).glob("postgres/bin/postgres"),
        *([Path(on_path).resolve()] if on_path else []),
    ]
    return {
        int(re.findall(r"\d+", subprocess.check_output([program, "-V"], text=True))[0]): program.parent
        for program in found
    }


def _unprivileged_account() -> pwd.struct_passwd:
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")

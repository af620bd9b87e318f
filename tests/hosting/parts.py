"""PostgreSQL and the proxies of the tests' own, on loopback and free ports."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tests.support import manual
from tests.support.server import ROOT, Process, accepts, free_port, wait_for


def program(name):
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"], "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    assert found, (
        f"{name} is missing. On Debian: apt-get install postgresql pgbouncer nginx caddy openssl"
    )
    return found


class PostgreSQL:
    def __init__(self, folder, *initdb_options, **variables):
        self.variables = os.environ | variables
        self.folder, self.port, self._numbers = Path(folder), free_port(), count()
        self.user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb",
            "--username=games",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-sync",
            *initdb_options,
        )
        self.start()

    def _run(self, name, *arguments):
        command = [program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(
            command,
            user=self.user,
            cwd=self.folder,
            env=self.variables,
            check=True,
            stdout=subprocess.PIPE,
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self):
        """As in a crash: with no goodbye and no checkpoint."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def signal(self, number):
        main = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        main.send_signal(number)
        for process in main.children():
            with suppress(psutil.NoSuchProcess):  # its client has just left
                process.send_signal(number)

    def has_unread_input(self):
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
        ours = [each for each in sockets if each[1].endswith(f":{self.port:04X}")]
        return any(int(each[4].split(":")[1], 16) for each in ours)

    def url(self, name):
        return f"postgresql://games:hunter2@127.0.0.1:{self.port}/{name}"

    def new_name(self):
        return f"rooms{next(self._numbers)}"

    def new_database(self, options=""):
        query(self.url("postgres"), f"CREATE DATABASE {(name := self.new_name())} {options}")
        return self.url(name)


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def stopped(postgresql):
    postgresql.stop()
    try:
        yield
    finally:
        postgresql.start()


@contextmanager
def frozen(postgresql):
    postgresql.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        postgresql.signal(signal.SIGCONT)


@contextmanager
def locked(url):
    with psycopg.connect(url) as connection:
        connection.execute("LOCK TABLE online_room, players_player")
        yield


class PgBouncer(Process):
    """In transaction mode, with few connections to the server for its clients to share."""

    def __init__(self, postgresql, password="hunter2"):
        self.server_port, users = postgresql.port, postgresql.folder / "users.txt"
        users.write_text(f'"games" "{password}"')
        self.port, settings = free_port(), postgresql.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port} user=games\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {users}\npool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\nserver_login_retry = 1\n"
        )
        super().__init__(
            [program("pgbouncer"), *(["-u", postgresql.user] if postgresql.user else []), settings]
        )
        wait_for(lambda: accepts(self.port))

    def url(self, direct):
        return direct.replace(f":{self.server_port}/", f":{self.port}/")


class Nginx(Process):
    """Runs docs/nginx.conf, with what its first line tells a host to change, and free ports."""

    def __init__(self, folder, port, nodes, changes=()):
        self.plain_port = free_port()
        self.folder, self.certificate = folder, folder / "fullchain.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
        names = ["-addext", "subjectAltName=DNS:localhost", "-out", self.certificate]
        openssl = [program("openssl"), *request.split(), *names]
        subprocess.run(openssl, cwd=folder, check=True, capture_output=True)

        site = (ROOT / "docs/nginx.conf").read_text()
        for documented, ours in {
            "/etc/letsencrypt/live/play.example.org": folder,
            "play.example.org": "localhost",
            "127.0.0.1:8001": f"127.0.0.1:{nodes[0].port}",
            "127.0.0.1:8002": f"127.0.0.1:{nodes[1].port}",
            "/var/www/certbot": folder,
            "listen [::]:80;": "",  # not every machine has IPv6
            "listen [::]:443 ssl http2;": "",
            **dict(changes),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{port} ",
        }.items():
            assert documented in site
            site = site.replace(documented, str(ours))
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        (folder / "nginx.conf").write_text(f"""
            daemon off; pid {folder}/pid; {"user root;" if os.geteuid() == 0 else ""}
            events {{}}
            http {{
                access_log {folder}/access.log; error_log {folder}/error.log info;
                add_header X-Node $upstream_addr always;
                {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
                {site}
            }}""")
        super().__init__([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])
        wait_for(lambda: accepts(port) or self.process.poll())
        assert self.process.poll() is None, self.log

    @property
    def logs(self):
        return self.log + "".join(file.read_text() for file in self.folder.glob("*.log"))


class Caddy(Process):
    """Runs the manual's Caddyfile. For "localhost" it makes a certificate of its own."""

    def __init__(self, folder, port, nodes):
        self.plain_port = free_port()
        self.certificate = folder / "caddy/pki/authorities/local/root.crt"
        on_loopback = f"http_port {self.plain_port}\nhttps_port {port}\ndefault_bind 127.0.0.1"
        changes = {
            "    log {": f"admin off\nskip_install_trust\n{on_loopback}\nlog {{",
            "play.example.org": "localhost",
            "127.0.0.1:8001": f"127.0.0.1:{nodes[0].port}",
        }
        (folder / "Caddyfile").write_text(manual.block("hosting.md", "reverse_proxy", changes))
        homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        super().__init__([program("caddy"), "run", "--config", folder / "Caddyfile"], **homes)
        wait_for(lambda: "certificate obtained" in self.log or self.process.poll())
        assert self.process.poll() is None, self.log

    @property
    def logs(self):
        return self.log

"""PgBouncer in transaction mode on loopback, in front of the test PostgreSQL server."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import make_url

from tests.support.process import free_port

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooled(url):
    target, port = make_url(url), free_port()

    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host={target.host} port={target.port} user={target.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        not_as_root = ["--user", "nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen([PGBOUNCER, "--quiet", *not_as_root, settings]) as pooler:
            try:
                while not is_listening():
                    assert pooler.poll() is None
                    time.sleep(0.02)
                yield target.set(port=port).render_as_string(hide_password=False)
            finally:
                pooler.kill()

"""A throwaway copy of this Debian machine, on which a page of the docs can be followed as written.

It has its own processes and loopback, and no other network. Whatever is written to its system
folders goes when it does.
"""

import ctypes
import os
import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.servers import CHECKOUT, Process, find_program

ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
THROWAWAY_FOLDERS = """
for folder in /etc /opt /usr/local /var; do
    mkdir -p /run/upper$folder /run/work$folder
    mount -t overlay -o lowerdir=$folder,upperdir=/run/upper$folder,workdir=/run/work$folder \
        overlay $folder
done
"""
NEEDS_THE_INTERNET = re.compile(r"apt |python3 -m venv |\S+/pip ")
FILE_HEADING = re.compile(r"^# (In )?(/\S+)$", re.MULTILINE)


def code_blocks(page, heading):
    text = (CHECKOUT / "docs" / page).read_text()
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return map(textwrap.dedent, re.findall(r"```\w*\n(.*?) *```", section, re.DOTALL))


class Machine(ExitStack):
    def __enter__(self):
        unshare = [find_program("unshare"), "--mount", "--net", "--pid", "--fork", "--mount-proc"]
        find_program("ip")
        if subprocess.run([*unshare, "true"], capture_output=True).returncode:
            pytest.skip("Only root can make namespaces")
        script = "\n".join([*_mounts(), "ip link set lo up; echo Up; exec sleep infinity"])
        init = Process([*unshare, "sh", "-ec", script], ready_text="Up", env=ENVIRONMENT)
        # The first process of a namespace ignores gentler signals. The rest die with it.
        self.callback(init.start().kill)
        self._spaces = Path(f"/proc/{init.popen.pid}/ns")
        return self

    def _shell(self, script):
        files = {"mount": "mnt", "net": "net", "pid": "pid_for_children"}
        spaces = [f"--{kind}={self._spaces / file}" for kind, file in files.items()]
        return ["nsenter", *spaces, "sh", "-ec", script]

    def run(self, script, stdin="", check=True):
        done = subprocess.run(
            self._shell(script), env=ENVIRONMENT, input=stdin, capture_output=True, text=True
        )
        assert not (check and done.returncode), f"{script}\n{done.stdout}{done.stderr}"
        return done

    def launch(self, script, **readiness):
        return self.enter_context(Process(self._shell(script), env=ENVIRONMENT, **readiness))

    def follow(self, page, heading):
        """Writes each file that a section shows, and yields each of its commands in turn."""
        for block in code_blocks(page, heading):
            if file := FILE_HEADING.search(block):
                self.run(f"cat {'>>' if file[1] else '>'} {file[2]}", stdin=block)
            else:
                commands = block.replace("\\\n", "").splitlines()
                yield from (line for line in commands if not NEEDS_THE_INTERNET.match(line))

    def unit_command(self, name):
        """What systemd would run for a service."""
        unit = self.run(f"cat /*/systemd/system/{name}.service").stdout
        settings = dict(re.findall(r"^(\w+)=(.*)", unit, re.MULTILINE))
        user = settings.get("User", "root")
        binds = "AmbientCapabilities" in settings
        rights = "--inh-caps +net_bind_service --ambient-caps +net_bind_service" if binds else ""
        become = f"setpriv --reuid {user} --regid {user} --init-groups --reset-env {rights}"
        return f"exec {become} {settings['ExecStart']}"

    @contextmanager
    def network(self):
        """Puts this thread, and those that it starts, on the machine's loopback."""
        with Path("/proc/thread-self/ns/net").open() as own, (self._spaces / "net").open() as its:
            _join(its)
            try:
                yield
            finally:
                _join(own)


def _join(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _mounts():
    """The site's user must reach Python and the checkout, though they be in a private folder.

    Such a folder is covered with an empty one, and only what the site needs is put back.
    """
    needed = (Path(sys.base_prefix), Path(sys.prefix), *filter(Path.is_dir, CHECKOUT.iterdir()))
    # A system's own Python is open to all, and those two must stay throwaway.
    needed = sorted({folder.resolve() for folder in needed} - {Path("/usr"), Path("/usr/local")})
    kept = [shlex.quote(str(folder)) for folder in needed]
    yield "mount -t tmpfs -o mode=755 run /run"
    for folder in kept:
        yield f"mount --mkdir --bind {folder} /run/kept{folder}"
    yield THROWAWAY_FOLDERS
    for private in set(map(_outermost_private_parent, needed)) - {None}:
        yield f"mount -t tmpfs -o mode=755 cover {shlex.quote(str(private))}"
    for folder in kept:
        yield f"mount --mkdir --bind /run/kept{folder} {folder}"


def _outermost_private_parent(folder):
    return next((each for each in reversed(folder.parents) if not each.stat().st_mode & 1), None)

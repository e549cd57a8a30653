"""What kills and soak share: a shard on loopback that can be killed, players for it, and audits."""
import contextlib
import fcntl
import json
import os
import pathlib
import pty
import re
import shutil
import signal
import sqlite3
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAMS = ("shardd", "shardctl", "hulldown", "hulldown-load", "hulldown-sshd", "hulldown-web")
SETTINGS = ("max_per_address=0", "freeze_time=0", "quick_wait=0", "idle_seconds=0")
PATIENCE_S = 60
CURSOR_QUESTION, CURSOR_ANSWER = b"\x1b[6n", b"\x1b[1;2R"


class Failure(Exception):
    pass


def wait_until(condition, what, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise Failure(f"never happened: {what}")
        time.sleep(0.02)
    return result


class Daemon:
    """A process whose standard error is kept, with the time at which each line came."""

    def __init__(self, stage, log, *command):
        self.process = stage.start(*command, stderr=subprocess.PIPE, text=True, errors="replace")
        self.lines = []
        threading.Thread(target=self.read, args=(stage.work / log,), daemon=True).start()

    def read(self, path):
        with open(path, "a", buffering=1) as log, self.process.stderr as lines:
            for line in lines:
                self.lines.append((time.time(), line))
                log.write(line)

    def find(self, pattern):
        """The time and the match of the first line that has it, or None."""
        return next(((at, found) for at, line in self.lines if (found := re.search(pattern, line))), None)

    def await_line(self, pattern):
        return wait_until(lambda: self.find(pattern), f"a log line with '{pattern}'")[1]


class Load:
    """A hulldown-load that runs until it is stopped, or for `seconds` at most."""

    def __init__(self, stage, prefix, seconds, *flags):
        self.prefix = prefix
        self.process = stage.start(
            stage.bin / "hulldown-load", stage.address, "--json", "--redial", "--prefix", prefix,
            "--seconds", seconds, *flags, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def finish(self):
        """Waits for its end, and returns what went wrong, or ''."""
        _, trouble = self.process.communicate(timeout=3 * PATIENCE_S)
        return (trouble.strip() or f"status {self.process.returncode}") if self.process.returncode else ""

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()


class Stage:
    """Runs from its own copy of $HULLDOWN_BIN and the assets, so a rebuild doesn't disturb it."""

    def __init__(self, settings):
        source = pathlib.Path(os.environ.get("HULLDOWN_BIN", ROOT / "build/release/bin"))
        self.work = pathlib.Path(tempfile.mkdtemp(prefix="hulldown-bench-"))
        self.bin = self.work / "bin"
        self.share = self.work / "share/hulldown"
        self.data = self.work / "shard"
        self.settings = [*SETTINGS, *settings]
        self.address = "127.0.0.1:0"
        self.processes = []
        self.ssh_players = {}
        self.shard = self.gateway = self.ssh_port = None
        self.ssh_key = self.work / "ssh_key"

        self.bin.mkdir()
        for program in PROGRAMS:
            if (source / program).exists():  # a build may lack the site
                shutil.copy(source / program, self.bin)
        shutil.copytree(source / "../share/hulldown", self.share)

    def start(self, *command, **options):
        home = str(self.work / "home")
        environment = {**os.environ, "TERM": "xterm-256color", "XDG_DATA_HOME": home,
                       "XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home, "no_proxy": "*"}
        options.setdefault("stdin", subprocess.DEVNULL)
        process = subprocess.Popen([str(word) for word in command], env=environment, **options)
        self.processes = [other for other in self.processes if other.poll() is None] + [process]
        return process

    def run(self, program, *words):
        process = self.start(self.bin / program, *words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                             text=True)
        output, _ = process.communicate(timeout=5 * PATIENCE_S)
        if process.returncode != 0:
            raise Failure(f"{program} {' '.join(map(str, words))}: {output.strip()}")
        return output

    def ctl(self, *words):
        return json.loads(self.run("shardctl", "--data", self.data, "--json", *words))

    def start_shard(self):
        flags = [word for setting in self.settings for word in ("--set", setting)]
        self.shard = Daemon(self, "shard.log", self.bin / "shardd", "--data", self.data,
                            "--listen", self.address, *flags)
        self.address = self.shard.await_line(r"listening on UDP ([^,]*),")[1]

    def kill_and_restart(self):
        """Returns the time of the kill."""
        if self.shard.process.poll() is not None:
            raise Failure(f"the shard ended by itself, with status {self.shard.process.returncode}")
        killed = time.time()
        self.shard.process.kill()
        self.shard.process.wait()
        self.start_shard()
        return killed

    def stop_shard(self):
        self.shard.process.terminate()
        if self.shard.process.wait(PATIENCE_S) != 0:
            raise Failure(f"the shard stopped with status {self.shard.process.returncode}")

    def start_ssh_players(self, count):
        """Real ssh clients in Brawl, who press no key. Every second one is a guest."""
        if count == 0:
            return

        self.gateway = Daemon(self, "gateway.log", self.bin / "hulldown-sshd", "--listen", "127.0.0.1:0",
                              "--server", self.address, "--gateway-key", self.data / "gateway.key",
                              "--workers", 1)
        self.ssh_port = self.gateway.await_line(r"listening on TCP 127.0.0.1:(\d+)")[1]
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.ssh_key], check=True)
        for number in range(count):
            name = f"ssh{number + 1}"
            self.ssh_players[name] = self.start_ssh(name, "none" if number % 2 else self.ssh_key)
            self.shard.await_line(f"{name} registered")
        wait_until(lambda: not self.lost_ssh_players(), "a seat for each SSH player")

    def start_ssh(self, name, key):
        ours, theirs = pty.openpty()
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        options = ("StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentitiesOnly=yes",
                   "IdentityAgent=none", f"IdentityFile={key}")
        process = self.start("ssh", "-F", "/dev/null", "-t", "-p", self.ssh_port, "-l", name,
                             *(f"-o{option}" for option in options), "127.0.0.1", "quick", "brawl",
                             stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
        os.close(theirs)
        threading.Thread(target=act_as_terminal, args=(ours,), daemon=True).start()
        return process

    def names_in_rooms(self):
        return {player["name"] for player in self.ctl("players") if player["room"]}

    def lost_ssh_players(self):
        in_rooms = self.names_in_rooms()
        return [name for name, process in self.ssh_players.items()
                if process.poll() is not None or name not in in_rooms]

    def query(self, sql):
        with contextlib.closing(sqlite3.connect(f"file:{self.data}/shard.db?mode=ro", uri=True)) as database:
            return database.execute(sql).fetchall()

    def count_wrong_totals(self):
        """Players whose totals, of all time or by the period, are not the sums of their rounds."""
        sums = "SELECT player, count(*), sum(won), sum(frags), sum(deaths) FROM results GROUP BY player"
        periods = 4  # a round counts in its day, week, month and year
        expected = {row[0]: row[1:] for row in self.query(sums)}
        by_period = {row[0]: row[1:] for row in self.query(
            "SELECT player, sum(rounds), sum(wins), sum(frags), sum(deaths) FROM player_periods"
            " WHERE replace(period, 'programs:', '') NOT LIKE '%:%' GROUP BY player")}
        zeros = (0, 0, 0, 0)
        return sum(row[1:] != expected.get(row[0], zeros) or
                   tuple(periods * total for total in row[1:]) != by_period.get(row[0], zeros)
                   for row in self.query("SELECT id, rounds, wins, frags, deaths FROM players"))

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def act_as_terminal(fd):
    """Reads everything, and answers questions about the cursor, by which the game paces itself."""
    with contextlib.suppress(OSError), open(fd, "rb"):
        while output := os.read(fd, 65536):
            os.write(fd, CURSOR_ANSWER * output.count(CURSOR_QUESTION))


def check(is_right, text):
    print(f"{'ok  ' if is_right else 'FAIL'}  {text}", flush=True)
    return is_right


def main(settings, trial, prepare=lambda stage: None):
    """Runs prepare(stage), the shard, and trial(stage), which returns whether it passed. A failure
    keeps the logs and the data."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    stage = Stage(settings)
    has_passed = False
    try:
        prepare(stage)
        stage.start_shard()
        has_passed = trial(stage)
    except (Failure, subprocess.TimeoutExpired) as failure:
        check(False, failure)
    finally:
        stage.close()
        if has_passed:
            shutil.rmtree(stage.work)
        print("PASSED" if has_passed else f"FAILED; the logs and the data are in {stage.work}")
    sys.exit(0 if has_passed else 1)

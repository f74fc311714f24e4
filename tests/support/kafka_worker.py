"""A `stream-norm` command in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress

from prometheus_client.parser import text_string_to_metric_families

from tests.support.kafka_waiting import PATIENCE, wait_for

_LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def command_line(*arguments, prelude=""):
    """`prelude` is Python that runs first, to plant a fault."""
    if not prelude:
        return [sys.executable, "-m", "stream_norm", *map(str, arguments)]
    script = f"{prelude}\nfrom stream_norm.cli.main import main\nmain()"
    return [sys.executable, "-c", script, *map(str, arguments)]


def environment(variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("STREAM_NORM_")}
    return inherited | {name: str(value) for name, value in variables.items()}


def run(*arguments, env=None, **options):
    """Run a command to its end."""
    return subprocess.run(
        command_line(*arguments),
        env=environment(env or {}),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **options,
    )


class Running:
    """A worker or a demo. Its output goes to the file `log_path`."""

    def __init__(self, command, env, log_path):
        self._log_path = log_path
        with log_path.open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment(env), stdout=log, stderr=log, start_new_session=True
            )

    @property
    def log(self):
        return self._log_path.read_text()

    @property
    def url(self):
        """The base URL of /metrics, which is known once the worker has been ready."""
        return self.wait_for(lambda: re.search(r"(http://\S+)/metrics", self.log), "readiness")[1]

    def wait_for(self, condition, what):
        """Like `wait_for`, but it fails at once if the process has ended."""

        def checked():
            ended = self.process.poll() is not None
            value = condition()
            assert value or not ended, f"ended while waiting for {what}:\n{self.log}"
            return value

        return wait_for(checked, lambda: f"{what}:\n{self.log}")

    def ready(self):
        self.wait_for(lambda: self.get("/readyz")[0] == 200, "readiness")
        return self

    def get(self, path):
        """The status and the body."""
        try:
            with _LOCAL.open(self.url + path, timeout=PATIENCE) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def samples(self):
        families = text_string_to_metric_families(self.get("/metrics")[1])
        return [sample for family in families for sample in family.samples]

    def metric(self, name, **labels):
        """The sum of the samples that have this name and these labels."""
        return sum(
            sample.value
            for sample in self.samples()
            if sample.name == name and labels.items() <= sample.labels.items()
        )

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.wait()

    def wait(self):
        wait_for(lambda: self.process.poll() is not None, lambda: f"an exit:\n{self.log}")
        return self.process.returncode

    def kill(self):
        """kill -9, with its children."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

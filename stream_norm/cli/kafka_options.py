"""Options for the commands that talk to Kafka."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from stream_norm.cli.options import EXISTING_FILE, Command, setting
from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import Connection
from stream_norm.worker.settings import WorkerSettings


class Number(click.FloatRange):
    """click's own range lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


# These have a variable and a file, but no flag: other users can read a command line.
_SECRETS = ("sasl_password", "tls_key_password")
_SETTINGS = (
    setting(
        "--brokers",
        metavar="HOST:PORT",
        default=Connection.brokers,
        help="Kafka brokers, comma-separated.",
    ),
    setting(
        "--connect-timeout-seconds",
        type=Number(0.1, 86_400),
        default=Connection.connect_timeout_seconds,
        help="How long to wait for a broker at the start.",
    ),
    setting("--tls", is_flag=True, help="Use TLS. Naming a CA or a certificate implies it."),
    setting("--tls-ca-file", type=EXISTING_FILE, help="CA certificates.  [default: the system's]"),
    setting("--tls-cert-file", type=EXISTING_FILE, help="The client certificate, for mutual TLS."),
    setting("--tls-key-file", type=EXISTING_FILE, help="Its key, if that is in another file."),
    setting(
        "--tls-key-password-file",
        type=EXISTING_FILE,
        help="Holds the key's password. Or set STREAM_NORM_TLS_KEY_PASSWORD.",
    ),
    setting(
        "--sasl-mechanism",
        type=click.Choice(["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"], case_sensitive=False),
        help="Log in with SASL.",
    ),
    setting("--sasl-username", help="The SASL user."),
    setting(
        "--sasl-password-file",
        type=EXISTING_FILE,
        help="Holds the SASL password. Or set STREAM_NORM_SASL_PASSWORD.",
    ),
)


def kafka_options(command: Command) -> Command:
    """Add the settings for reaching Kafka. The command receives them as `connection`."""

    @wraps(command)
    def with_connection(**options: Any) -> Any:
        for name in _SECRETS:
            options[name] = _secret(name, options.pop(f"{name}_file"))
        chosen = {field.name: options.pop(field.name) for field in fields(Connection)}
        return command(connection=Connection(**chosen), **options)

    decorated: Command = with_connection
    for add in reversed(_SETTINGS):
        decorated = add(decorated)
    return decorated


def worker_setting(flag: str, help: str, **details: Any) -> Callable[[Command], Command]:
    """A setting whose default is that of the WorkerSettings field with the same name."""
    default = getattr(WorkerSettings, flag.partition("/")[0].lstrip("-").replace("-", "_"))
    return setting(flag, default=default, help=help, **details)


def _topic(flag: str, help: str) -> Callable[[Command], Command]:
    def check(_ctx: click.Context, _param: click.Parameter, name: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9._-]{1,249}", name):
            raise click.BadParameter("a topic's name takes only letters, digits, `.`, `_` and `-`")
        return name

    return worker_setting(flag, help, metavar="TOPIC", callback=check)


def _secret(name: str, file: Path | None) -> str | None:
    if file is None:
        return os.environ.get(f"STREAM_NORM_{name.upper()}") or None
    try:
        return file.read_text("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise StreamNormError(f"{file} is not UTF-8 text") from None


group = worker_setting("--group", "The workers' consumer group.")
input_topic = _topic("--input-topic", "The topic of posts.")
output_topic = _topic("--output-topic", "The topic of events.")
dead_letter_topic = _topic("--dead-letter-topic", "The topic of records that failed.")
lexicon_topic = _topic("--lexicon-topic", "The compacted topic of domain lexicon entries.")
create_topics = worker_setting("--create-topics/--no-create-topics", "Create missing topics.")
http_host = worker_setting("--http-host", "The address for /metrics, /healthz and /readyz.")

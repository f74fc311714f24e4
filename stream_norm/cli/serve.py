"""`stream-norm serve`."""

import signal
from collections.abc import Callable
from contextlib import suppress

import click

from stream_norm.cli.options import comma_list, normalizer_options, setting
from stream_norm.cli.record_options import record_options
from stream_norm.normalizer import Normalizer
from stream_norm.posts.options import RecordOptions


@click.command("serve")
@setting("--http-host", "--host", "host", default="127.0.0.1", help="The address to listen on.")
@setting(
    "--http-port",
    "--port",
    "port",
    type=click.IntRange(0, 65535),
    default=8000,
    help="The port to listen on; 0 takes a free one.",
)
@setting(
    "--allowed-hosts",
    metavar="NAMES",
    callback=comma_list,
    help="Host names to answer besides localhost, comma-separated.  "
    "[default: none on loopback, else all]",
)
@record_options
@normalizer_options
def command(
    host: str,
    port: int,
    allowed_hosts: list[str],
    record_options: RecordOptions,
    make_normalizer: Callable[[], Normalizer],
) -> None:
    """Serve the HTTP API, and a page to try it on."""
    # Imported here because `stream-norm --help` loads every command.
    from stream_norm.web.app import create_app
    from stream_norm.web.guard import is_loopback
    from stream_norm.web.server import listen, run, url_of

    normalizer = make_normalizer()
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        normalizer.load()
        local = is_loopback(listener.getsockname()[0])
        app = create_app(normalizer, record_options, local=local, allowed_hosts=allowed_hosts)
        if not local:
            click.echo("Warning: the API has no authentication, and is open to others.", err=True)
        click.echo(f"Serving on {url_of(listener)} (Ctrl-C stops it)")
        run(app, listener)

"""Wait on conditions, with timeouts that a loaded machine can meet."""

import socket
import time

PATIENCE = 180


def wait_for(condition, what, timeout=PATIENCE):
    """The condition's first true value. `what` may be a function, which is called on failure."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what() if callable(what) else what}")
        time.sleep(0.05)
    return value


def free_ports(count=1):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [server.getsockname()[1] for server in sockets]
    for server in sockets:
        server.close()
    return ports

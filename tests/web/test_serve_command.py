import re
import signal
import socket
import subprocess
import sys

import httpx
from click.testing import CliRunner

from stream_norm.cli.main import main


def test_it_serves_with_the_given_settings_and_stops_cleanly(tmp_path):
    lexicon = tmp_path / "words.txt"
    lexicon.write_text("zq -> zebra quota\n")
    arguments = ["serve", "--port", "0", "--languages", "en", "--lexicon", lexicon]
    with subprocess.Popen(
        [sys.executable, "-m", "stream_norm", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                answer = client.post("v1/normalize?lang=en", json={"text": "the zq"})
                assert answer.json()["normalized"] == "the zebra quota"
                assert client.get("", headers={"Host": "other.test"}).status_code == 400
            server.send_signal(signal.SIGTERM)
            assert server.communicate(timeout=60) == ("", "")
            assert server.returncode == 0
        finally:
            server.kill()


def test_a_port_in_use_is_a_one_line_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve"], env={"STREAM_NORM_HTTP_PORT": str(port)})
    assert result.exit_code == 1
    assert result.output.startswith(f"Error: cannot listen on 127.0.0.1, port {port}: Address")

"""demo, send and tail."""

import re
import signal
import subprocess

import orjson

from tests.support.kafka_waiting import PATIENCE, wait_for
from tests.support.kafka_worker import command_line, environment, run


def test_the_demo_shows_the_samples_and_its_figures():
    result = run("demo", "--once")
    assert (result.returncode, result.stderr) == (0, "")
    assert "thx, u r gr8\n -> thanks, you are great\n" in result.stdout
    assert re.search(r"posts a second \| latency .* ms \| OOV rate \d", result.stdout)
    assert "\x1b" not in result.stdout


def test_the_demo_passes_more_than_the_embedded_broker_holds(tmp_path):
    lines = [f"post {n} thx u r gr8 \x1b]0;title\x07\x9b2J\u202e" for n in range(15_000)]
    (tmp_path / "posts.txt").write_text("\n".join([*lines, "a" * 100_001, "u " * 10_000]))
    result = run("demo", "--once", "--input", tmp_path / "posts.txt")
    shown = re.findall(r"^ -> post (\d+) thanks", result.stdout, re.M)
    assert shown == [str(number) for number in range(15_000)]
    assert result.stdout.splitlines()[-1].startswith("--- 15,001 posts")
    assert not set(result.stdout) & set("\x1b\x07\x9b\u202e")
    assert result.returncode == 1
    assert result.stderr.startswith("dead letter: record 15001: the text is longer")


def test_the_endless_demo_serves_its_page_and_stops_on_ctrl_c(embedded_pipeline):
    demo = embedded_pipeline.start("demo", "--rate", 50)
    demo.wait_for(lambda: demo.metric("stream_norm_posts_total") > 60, "a second round")
    assert demo.log.startswith("Page:    http://127.0.0.1:")
    demo.process.send_signal(signal.SIGINT)
    assert demo.wait() == 0
    assert "OOV rate" in demo.log.splitlines()[-1]


def test_send_and_tail(embedded_pipeline):
    pipeline = embedded_pipeline
    table = 'id;user;text\n1;ana;"thx\x9b u r\ngr8"\n2;;who am i\n3;ana;hello there\n'
    sent = pipeline.run("send", "-", "--format", "csv", "--key-field", "user", input=table)
    assert sent.returncode == 1
    assert sent.stderr.splitlines() == [
        "standard input, line 4: the record has no `user` field",
        f"2 records sent to {pipeline.input}",
    ]
    pipeline.send([{"value": b"\x1b[2J"}])
    pipeline.worker()
    pipeline.wait_until_committed()
    assert [message.key() for message in pipeline.read(pipeline.output)] == [b"ana", b"ana"]

    lines = pipeline.run("tail", "--once").stdout
    assert [orjson.loads(line) for line in lines.splitlines()] == pipeline.events()
    assert "\x9b" not in lines
    text = pipeline.run("tail", "--from-start", "--text", "-n", 1).stdout.splitlines()
    assert len(text) == 2
    assert text[1].endswith("you are\\ngreat")
    dead = pipeline.run("tail", "--once", "--dead-letters", "--text").stdout
    assert "invalid_json" in dead
    assert dead.endswith("    \\x1b[2J\n")


def test_a_key_column_is_found_as_the_table_names_it(embedded_pipeline):
    pipeline, table = embedded_pipeline, "Tweet ID,Text\n7,thx\n"
    send = ("send", "-", "--format", "csv", "--key-field")
    assert "no column is named `user`" in pipeline.run(*send, "user", input=table).stderr
    assert pipeline.run(*send, "Tweet ID", input=table).returncode == 0
    assert [message.key() for message in pipeline.read(pipeline.input)] == [b"7"]


def test_send_passes_a_quiet_pipes_lines_on_at_once_and_stops_on_ctrl_c(embedded_pipeline):
    pipeline = embedded_pipeline
    with subprocess.Popen(
        command_line("send", "-"), env=environment(pipeline.env), stdin=subprocess.PIPE
    ) as send:
        send.stdin.write(b"thx\n")
        send.stdin.flush()
        wait_for(lambda: pipeline.size(pipeline.input), "the line")
        send.send_signal(signal.SIGINT)
        assert send.wait(PATIENCE) == 1

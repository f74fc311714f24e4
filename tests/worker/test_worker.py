"""The worker as a process, on the embedded broker."""

import re
import socket
import time
from pathlib import Path

import orjson
import pytest
from click.testing import CliRunner

from stream_norm.cli import worker as worker_module
from stream_norm.cli.file import command as file_command
from stream_norm.cli.main import main
from tests.support.kafka import posts
from tests.support.kafka_waiting import free_ports
from tests.support.kafka_worker import run

DOCS = Path(__file__).parents[2] / "docs"
PRODUCE, OFFSET_COMMIT = 0, 8


def test_each_kind_of_record_and_its_metrics(embedded_pipeline):
    pipeline = embedded_pipeline
    stamp = int(time.time() * 1000) - 20_000
    headers = [("traceparent", b"00-abc"), ("empty", None), ("traceparent", b"\xff")]
    values = [
        b'{"id": "42", "text": "thx &amp; bye @sam", "lang": "en"}',
        '{"id": 43, "text": "kiero un café \\ud83d", "lang": "es"}'.encode(),
        '{"id": 44, "text": "今日はいい天気ですね", "lang": "ja"}'.encode(),
        b'{"delete": {"status": {"id_str": "42"}}}',
        None,
        b'{"limit": {"track": 5}}',
        b'{"text": 5}',
        b"",
    ]
    pipeline.send({"key": b"k", "value": v, "headers": headers, "timestamp": stamp} for v in values)
    worker = pipeline.worker().ready()
    pipeline.wait_until_committed()

    out = pipeline.read(pipeline.output)
    assert {(m.key(), m.timestamp()[1], *m.headers()) for m in out} == {(b"k", stamp, *headers)}
    first, second, third, deletion = (orjson.loads(message.value()) for message in out[:4])
    assert first["normalized"] == "thanks & bye @sam"
    partition = pipeline.read(pipeline.input)[0].partition()
    assert first["source"] == {"topic": pipeline.input, "partition": partition, "offset": 0}
    assert second["normalized"] == "quiero un café \ufffd"
    assert (deletion["id"], deletion["deleted"]) == ("42", True)
    assert [message.value() for message in out[4:]] == [None]
    assert [letter.value() for letter in pipeline.read(pipeline.dead)] == values[-2:]

    for lang, event in {"en": first, "es": second, "other": third}.items():
        assert worker.metric("stream_norm_posts_total", lang=lang) == 1
        assert worker.metric("stream_norm_words_total", lang=lang) == event["words"]
        assert worker.metric("stream_norm_oov_words_total", lang=lang) == event["oov"]
    assert worker.metric("stream_norm_edits_total") == len(first["edits"] + second["edits"])
    assert worker.metric("stream_norm_edits_total", analyzer="repair", category="encoding") == 1
    for kind in ("deletion", "tombstone", "skipped"):
        assert worker.metric("stream_norm_non_posts_total", kind=kind) == 1
    for reason in ("invalid_field", "invalid_json"):
        assert worker.metric("stream_norm_dead_letters_total", reason=reason) == 1
    assert worker.metric("stream_norm_latency_seconds_bucket", le="10.0") == 0
    assert worker.metric("stream_norm_latency_seconds_bucket", le="3600.0") == 6

    names = re.findall(r"# TYPE (stream_norm_\w+)", worker.get("/metrics")[1])
    documented = re.findall(r"^\| `(stream_norm_\w+)`", (DOCS / "metrics.md").read_text(), re.M)
    assert sorted(names) == sorted(documented)
    assert (worker.get("/healthz")[0], worker.get("/")[0]) == (200, 404)
    assert worker.stop() == 0


def test_produce_and_commit_errors_lose_nothing(embedded_broker, embedded_pipeline):
    pipeline = embedded_pipeline
    pipeline.send(posts(range(1000)))
    # Unknown, corrupt, not the leader, timed out, too few replicas, bad sequence; 0 lets one pass.
    codes = [0, -1, 0, 2, 6, 0, 7, 19, 0, 45, 0, -1]
    embedded_broker.fail_requests(PRODUCE, codes)
    embedded_broker.fail_requests(OFFSET_COMMIT, [7, 15])
    worker = pipeline.worker("--batch-size", 50)
    pipeline.wait_until_committed()
    assert pipeline.ids() == list(range(1000))
    assert worker.metric("stream_norm_kafka_errors_total", operation="produce") == 4
    assert pipeline.size(pipeline.dead) == 0


def test_no_right_to_write_stops_the_worker_uncommitted(embedded_broker, embedded_pipeline):
    embedded_pipeline.send(posts(range(10)))
    embedded_broker.fail_requests(PRODUCE, [29])
    worker = embedded_pipeline.worker()
    assert worker.wait() == 1
    assert worker.log.splitlines()[-1].startswith("Error: Kafka denies access")
    assert embedded_pipeline.committed() == 0


def test_poison_on_a_quiet_topic_is_committed_and_stops_nothing(embedded_pipeline):
    pipeline = embedded_pipeline
    worker = pipeline.worker()
    for count in range(1, 4):
        pipeline.send([{"value": b"poison"}] * 5)
        pipeline.wait_until_committed()
        assert pipeline.size(pipeline.dead) == 5 * count
    assert worker.stop() == 0


def test_an_unreachable_broker_gets_one_line(tmp_path):
    address = f"127.0.0.1:{free_ports()[0]}"
    arguments = ("--brokers", address, "--connect-timeout-seconds", 1, "--http-port", 0)
    result = run("worker", *arguments, cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr == f"Error: cannot reach Kafka at {address}: Connection refused\n"
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        arguments = ("--brokers", f"127.0.0.1:{port}", "--http-port", port, "--log-format", "json")
        result = run("worker", *arguments)
    assert result.returncode == 1
    assert "Address already in use" in orjson.loads(result.stderr)["message"]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"BROKERS": "kafka://127.0.0.1:1"}, "HOST:PORT"),
        ({"BROKERS": "127.0.0.1:99999"}, "HOST:PORT"),
        ({"BROKERS": ","}, "HOST:PORT"),
        ({"OUTPUT_TOPIC": "posts.raw"}, "posts.raw is given twice"),
        ({"INPUT_TOPIC": "a b"}, "STREAM_NORM_INPUT_TOPIC"),
        ({"SESSION_TIMEOUT_SECONDS": "soon"}, "STREAM_NORM_SESSION_TIMEOUT_SECONDS"),
        ({"SESSION_TIMEOUT_SECONDS": "nan"}, "STREAM_NORM_SESSION_TIMEOUT_SECONDS"),
        ({"SASL_PASSWORD": "hunter2"}, "SASL needs all of"),
        ({"LANGUAGES": "en,xx"}, "unknown language 'xx'"),
    ],
)
def test_a_bad_setting_gets_one_line(variables, cause, monkeypatch):
    monkeypatch.setattr(worker_module, "configure_logs", lambda *_: None)
    env = {"BROKERS": f"127.0.0.1:{free_ports()[0]}", "HTTP_PORT": "0"} | variables
    result = CliRunner().invoke(main, ["worker"], env={f"STREAM_NORM_{k}": env[k] for k in env})
    assert result.exit_code != 0
    assert cause in result.stderr.splitlines()[-1]
    assert "hunter2" not in result.output


def test_every_setting_has_a_variable_and_is_documented():
    page = (DOCS / "worker.md").read_text()
    shared = {option.name for option in file_command.params}
    for option in worker_module.command.params:
        assert option.envvar.startswith("STREAM_NORM_")
        assert option.name in shared or f"`{option.opts[0]}`" in page

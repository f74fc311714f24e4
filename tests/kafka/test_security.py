"""TLS, mutual TLS, SASL and access rights, against the broker."""

import asyncio
import json

import pytest
from confluent_kafka.admin import (
    AclBinding,
    AclOperation,
    AclPermissionType,
    ResourcePatternType,
    ResourceType,
)

from stream_norm.errors import StreamNormError
from stream_norm.worker.connection import Connection
from stream_norm.worker.topics import ensure_topics
from tests.support.kafka import posts
from tests.support.kafka_broker import KEY_PASSWORD, PASSWORDS

MECHANISMS = ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")
CLIENT_FILES = {"cert": "client.crt", "key": "client.key"}


def login(mechanism="PLAIN", password=PASSWORDS["worker"]):
    return {"sasl_mechanism": mechanism, "sasl_username": "worker", "sasl_password": password}


def assert_works_and_logs_no_secret(pipeline, *arguments, env=None):
    pipeline.send([*posts(range(20), "thx zanzibar"), {"value": b"zanzibar"}])
    worker = pipeline.worker(*arguments, "--log-level", "debug", "--log-format", "json", env=env)
    pipeline.wait_until_committed()
    metrics = worker.get("/metrics")[1]
    assert worker.stop() == 0
    assert pipeline.ids() == list(range(20))
    for line in worker.log.splitlines():
        assert json.loads(line).keys() == {"time", "level", "logger", "pid", "message"}
    assert "dead letter" in worker.log
    for secret in ("zanzibar", KEY_PASSWORD, *PASSWORDS.values()):
        assert secret not in worker.log + metrics


def test_mutual_tls_with_an_encrypted_key(broker, pipeline):
    assert_works_and_logs_no_secret(
        pipeline,
        *("--brokers", broker.addresses["MUTUAL"], "--tls-ca-file", broker.folder / "ca.crt"),
        *("--tls-cert-file", broker.folder / "client.crt"),
        *("--tls-key-file", broker.folder / "client.key"),
        env={"STREAM_NORM_TLS_KEY_PASSWORD": KEY_PASSWORD},
    )


def test_scram_over_tls_with_the_password_in_a_file(broker, pipeline, tmp_path):
    (tmp_path / "password").write_text(PASSWORDS["worker"] + "\n")
    assert_works_and_logs_no_secret(
        pipeline,
        *("--brokers", broker.addresses["SASLTLS"], "--tls-ca-file", broker.folder / "ca.crt"),
        *("--sasl-mechanism", "scram-sha-512", "--sasl-username", "worker"),
        *("--sasl-password-file", tmp_path / "password"),
    )


def test_plain_with_only_the_documented_rights(broker, pipeline):
    def allow(kind, name, operation):
        rule = (ResourcePatternType.LITERAL, "User:restricted", "*", operation)
        binding = AclBinding(kind, name, *rule, AclPermissionType.ALLOW)
        pipeline.admin.create_acls([binding])[binding].result()

    pipeline.create(pipeline.lexicon, 1, {"cleanup.policy": "compact"})
    allow(ResourceType.TOPIC, pipeline.lexicon, AclOperation.READ)
    allow(ResourceType.TOPIC, pipeline.input, AclOperation.READ)
    allow(ResourceType.TOPIC, pipeline.output, AclOperation.WRITE)
    allow(ResourceType.TOPIC, pipeline.dead, AclOperation.WRITE)
    arguments = ("--brokers", broker.addresses["SASL"], "--sasl-mechanism", "PLAIN")
    env = {
        "STREAM_NORM_SASL_USERNAME": "restricted",
        "STREAM_NORM_SASL_PASSWORD": PASSWORDS["restricted"],
    }
    denied = pipeline.run("worker", *arguments, env=env)
    assert denied.returncode == 1
    assert denied.stderr.startswith("Error: Kafka denies access"), denied.stderr
    assert "GroupAuthorizationFailed" in denied.stderr

    allow(ResourceType.GROUP, pipeline.group, AclOperation.READ)
    assert_works_and_logs_no_secret(pipeline, *arguments, env=env)


@pytest.mark.parametrize("mechanism", [None, *MECHANISMS])
def test_each_mechanism_logs_in_over_tls(broker, bare_pipeline, mechanism):
    address = broker.addresses["SASLTLS" if mechanism else "TLS"]
    options = login(mechanism) if mechanism else {}
    connection = Connection(address, 60, tls_ca_file=broker.folder / "ca.crt", **options)
    topic = bare_pipeline.input
    assert asyncio.run(ensure_topics(connection, topic, create=True)) == {topic: 6}


@pytest.mark.parametrize(
    ("listener", "trusting", "options", "cause"),
    [
        ("TLS", False, {"tls": True}, "is not trusted"),
        ("TLS", False, {}, "check the TLS and SASL settings|no answer"),
        ("PLAIN", True, {}, "TLS|no answer"),
        ("MUTUAL", True, {}, "TLS|no answer"),
        ("SASL", False, {}, "check the TLS and SASL settings|no answer"),
        ("PLAIN", False, login(), "refused the PLAIN login"),
        *(("SASL", False, login(m, "hunter2"), f"refused the {m} login") for m in MECHANISMS),
    ],
)
def test_a_wrong_setting_is_named(broker, listener, trusting, options, cause):
    ca = broker.folder / "ca.crt" if trusting else None
    timeout = 1 if "no answer" in cause else 60
    connection = Connection(broker.addresses[listener], timeout, tls_ca_file=ca, **options)
    with pytest.raises(StreamNormError, match=cause) as error:
        asyncio.run(connection.check())
    assert "hunter2" not in str(error.value) + repr(connection)


def test_an_encrypted_key_without_its_password_is_named(broker):
    files = {f"tls_{kind}_file": broker.folder / name for kind, name in CLIENT_FILES.items()}
    with pytest.raises(StreamNormError, match="needs its password"):
        Connection(broker.addresses["MUTUAL"], **files).client_options()

"""Running workers follow the lexicon topic."""

from itertools import count

import orjson
from click.testing import CliRunner
from confluent_kafka.admin import (
    AclBinding,
    AclOperation,
    AclPermissionType,
    ConfigResource,
    ResourcePatternType,
    ResourceType,
)

from stream_norm.cli.main import main
from stream_norm.packs.domain import lexicon_version
from stream_norm.packs.entries import Entry
from stream_norm.worker.lexicon import encode, record_key
from tests.support.kafka import posts
from tests.support.kafka_broker import PASSWORDS
from tests.support.kafka_waiting import wait_for

GG, ZORB = Entry("ggwp", "good game"), Entry("Zórblat")
_ids = count()


def records(*entries):
    return [{"key": record_key(entry), "value": encode(entry)} for entry in entries]


def lexicon(pipeline, *arguments):
    env = {name: str(value) for name, value in pipeline.env.items()}
    result = CliRunner().invoke(main, ["lexicon", *arguments], env=env)
    assert result.exit_code == 0, result.output
    return result


def wait_until_in_use(worker, *entries):
    version = int(lexicon_version(entries) or "0", 16)
    worker.wait_for(lambda: worker.metric("stream_norm_lexicon_version") == version, entries)


def event(pipeline, text):
    number = next(_ids)
    pipeline.send(posts([number], text))
    return wait_for(lambda: [e for e in pipeline.events() if e["id"] == str(number)], text)[0]


def test_a_worker_starts_with_all_entries_and_follows_changes(embedded_pipeline):
    pipeline = embedded_pipeline
    filler = [Entry(f"filler{number}") for number in range(3000)]
    bad = [
        {"key": b"all:a", "value": b"{"},
        {"key": b"all:b", "value": encode(Entry("c"))},
        {"key": b"all:/(/", "value": encode(Entry("/(/"))},
        {"key": b"all:d", "value": orjson.dumps({"schema": 2, "text": "d"})},
        {"value": encode(Entry("e"))},
    ]
    pipeline.send([*records(*filler), *bad, *records(GG)], pipeline.lexicon)
    pipeline.send(posts(range(10_000, 10_100), "ggwp zooorblat"))
    worker = pipeline.worker().ready()
    pipeline.wait_until_committed()
    assert {(e["normalized"], e["lexicon"]) for e in pipeline.events()} == {
        ("good game zooorblat", lexicon_version([*filler, GG]))
    }
    assert worker.metric("stream_norm_lexicon_bad_entries_total") == len(bad)
    assert worker.metric("stream_norm_lexicon_entries") == len(filler) + 1

    # The same words again, so that a stale cache would show.
    lexicon(pipeline, "add", "Zórblat", "GGWP -> well played")
    changed = GG._replace(text="GGWP", replacement="well played")
    wait_until_in_use(worker, *filler, changed, ZORB)
    assert event(pipeline, "ggwp zooorblat")["normalized"] == "well played Zórblat"

    updates = worker.metric("stream_norm_lexicon_updates_total")
    tombstones = [{"key": record_key(entry), "value": None} for entry in [*filler, GG, ZORB]]
    pipeline.send(tombstones, pipeline.lexicon, pipeline.producer(batch_num_messages=10))
    wait_until_in_use(worker)
    after = event(pipeline, "ggwp zooorblat")
    assert (after["normalized"], after.get("lexicon")) == ("ggwp zooorblat", None)
    assert worker.metric("stream_norm_lexicon_updates_total") - updates < 100
    assert worker.stop() == 0


def test_a_new_worker_agrees_with_an_old_one_after_compaction(pipeline):
    old = pipeline.worker().ready()
    resource = ConfigResource("topic", pipeline.lexicon)
    config = pipeline.admin.describe_configs([resource])[resource].result()
    assert config["cleanup.policy"].value == "compact"
    assert len(pipeline.partitions(pipeline.lexicon)) == 1
    pipeline.configure(pipeline.lexicon, "segment.ms", 1)
    pipeline.configure(pipeline.lexicon, "min.cleanable.dirty.ratio", 0.01)

    lexicon(pipeline, "add", "ggwp -> gone", "Zórblat", "thx", "pls")
    lexicon(pipeline, "add", str(GG))
    lexicon(pipeline, "remove", "thx")
    pipeline.send([{"key": b"all:pls", "value": b"spoiled"}], pipeline.lexicon)
    wait_until_in_use(old, GG, ZORB)

    def compacted():
        # Only a closed segment is compacted, and only a write closes one.
        pipeline.send([{"key": b"all:nothing", "value": None}], pipeline.lexicon)
        values = [message.value() for message in pipeline.read(pipeline.lexicon)]
        return {encode(Entry("thx")), encode(Entry("pls"))}.isdisjoint(values)

    wait_for(compacted, "compaction")
    before = event(pipeline, "thx pls ggwp zorblat")
    assert old.stop() == 0
    pipeline.worker()
    after = event(pipeline, "thx pls ggwp zorblat")
    assert before["normalized"] == after["normalized"] == "thanks please good game Zórblat"
    assert before["lexicon"] == after["lexicon"] == lexicon_version([GG, ZORB])


def restrict(broker, pipeline, *rights):
    """Log in as a user with only these rights, each on the names that start with a prefix."""
    who = (ResourcePatternType.PREFIXED, "User:restricted", "*")
    rights = [(ResourceType.GROUP, pipeline.group, AclOperation.READ), *rights]
    rules = [AclBinding(kind, name, *who, op, AclPermissionType.ALLOW) for kind, name, op in rights]
    for future in pipeline.admin.create_acls(rules).values():
        future.result()
    pipeline.env |= {
        "STREAM_NORM_BROKERS": broker.addresses["SASL"],
        "STREAM_NORM_SASL_MECHANISM": "PLAIN",
        "STREAM_NORM_SASL_USERNAME": "restricted",
        "STREAM_NORM_SASL_PASSWORD": PASSWORDS["restricted"],
    }


def test_a_worker_does_not_start_on_a_lexicon_that_it_may_not_read(broker, pipeline):
    lexicon(pipeline, "add", str(GG))
    pipeline.send(posts(range(10)))
    write = (ResourceType.TOPIC, pipeline.group, AclOperation.WRITE)
    restrict(broker, pipeline, write, (ResourceType.TOPIC, pipeline.input, AclOperation.READ))
    result = pipeline.run("worker")
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("Error: Kafka denies"), result.stderr
    assert pipeline.lexicon in result.stderr
    assert pipeline.events() == []


def test_a_reader_needs_no_admin_rights_and_outlasts_its_topic(broker, pipeline):
    rights = (AclOperation.READ, AclOperation.WRITE)
    restrict(broker, pipeline, *((ResourceType.TOPIC, pipeline.group, right) for right in rights))
    worker = pipeline.worker().ready()
    assert f"topic {pipeline.lexicon} does not exist" in worker.log
    assert worker.metric("stream_norm_lexicon_connected") == 0

    pipeline.create(pipeline.lexicon, 3, {"cleanup.policy": "compact"})
    lexicon(pipeline, "add", str(GG))
    wait_until_in_use(worker, GG)

    pipeline.delete(pipeline.lexicon)
    worker.wait_for(lambda: worker.metric("stream_norm_lexicon_connected") == 0, "the loss")
    assert event(pipeline, "ggwp")["normalized"] == "good game"

    pipeline.create(pipeline.lexicon, 1, {"cleanup.policy": "compact"})
    lexicon(pipeline, "add", str(ZORB))
    wait_until_in_use(worker, ZORB)
    assert worker.stop() == 0


def test_updates_go_on_after_the_broker_restarts(broker, pipeline):
    lexicon(pipeline, "add", str(GG))
    worker = pipeline.worker().ready()
    broker.kill()
    broker.start()
    pipeline.send(records(ZORB), pipeline.lexicon)
    wait_until_in_use(worker, GG, ZORB)


def test_a_topic_that_would_forget_gets_a_warning(bare_pipeline):
    pipeline = bare_pipeline
    assert "Warning" not in lexicon(pipeline, "add", "Íker").stderr
    pipeline.configure(pipeline.lexicon, "cleanup.policy", "delete")
    assert "cleanup.policy=compact" in lexicon(pipeline, "add", "Xavi").stderr

import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from stream_norm import Normalizer
from stream_norm.posts.limits import MAX_POSTS, MAX_RECORD_BYTES, MAX_TEXT_LENGTH
from stream_norm.posts.options import RecordOptions
from stream_norm.web.answers import MAX_EXPLAINED_LENGTH
from stream_norm.web.app import create_app
from tests.posts.support import event, normalizer

ONE, BATCH, EXPLAIN = "/v1/normalize", "/v1/normalize/batch", "/v1/explain"
DELETION = {"delete": {"status": {"id_str": "7", "user_id_str": "8"}}}
NO_POST = {"limit": {"track": 3}}


def ask(app, method, url, **request):
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app))
    return asyncio.run(client.request(method, url, **request))


def test_one_post_gives_the_workers_event(client):
    record = {"id": 42, "text": "thx, u r gr8 &amp; bye @sam", "lang": "en"}
    answer = client.post(ONE, json=record).json()
    assert answer["normalized"] == "thanks, you are great & bye @sam"
    assert answer == event(record)


def test_a_batch_keeps_its_order_and_length(client):
    records = [{"id": 2**70, "text": "thx", "lang": "en"}, NO_POST, DELETION]
    expected = [event({"text": "u r gr8"}), event(records[0]), None, event(DELETION)]
    for body in (["u r gr8", *records], {"posts": ["u r gr8", *records]}):
        assert client.post(BATCH, json=body).json() == {"events": expected}
    assert client.post(BATCH, json=[]).json() == {"events": []}


def test_a_long_batch_keeps_its_order_and_gives_a_late_faults_index(client):
    records = [{"id": str(n), "text": f"thx {n}"} for n in range(700)]
    assert client.post(BATCH, json=records).json()["events"] == list(map(event, records))
    for bad in ({"text": 5}, {"text": "thx", "id": [1]}):
        assert client.post(BATCH, json=[*records, bad]).json()["message"].startswith("posts[700]")


def test_a_small_request_that_must_wait_does_not_hold_up_the_server():
    busy, release = threading.Event(), threading.Event()

    class Slow(Normalizer):
        def normalize(self, text, *arguments, **options):
            if text.startswith("slow"):
                busy.set()
                assert release.wait(60)
            return super().normalize(text, *arguments, **options)

    async def calls():
        transport = httpx.ASGITransport(create_app(Slow(["en"])))
        client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        large = asyncio.create_task(client.post(ONE, json={"text": "slow " * 1000}))
        await asyncio.to_thread(busy.wait)
        small = asyncio.create_task(client.post(ONE, json={"text": "thx", "lang": "en"}))
        await asyncio.sleep(0.05)
        assert (await client.get("/healthz")).is_success
        assert not small.done()
        release.set()
        assert (await large).is_success
        assert (await small).json()["normalized"] == "thanks"

    asyncio.run(calls())


def test_the_url_beats_the_record_which_beats_the_batch(client):
    body = {"lang": "es", "posts": ["no", {"text": "no", "lang": "en"}]}

    def languages(path):
        return [one["lang"] for one in client.post(path, json=body).json()["events"]]

    assert languages(BATCH) == ["es", "en"]
    assert languages(BATCH + "?lang=FR-ca") == ["fr", "fr"]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "😀 thx, u r gr8"},
        {"text": "thx u"},
        {"text": "mañana tendremos muchísimas reuniones aburridas, kiero dormir", "lang": "en"},
    ],
)
def test_an_explanation_accounts_for_the_events_edits(client, record):
    answer = client.post(EXPLAIN, json=record).json()
    assert answer["event"] == event(record)
    changed = [vote for vote in answer["votes"] if vote["chosen"] != vote["text"]]
    assert changed
    assert [(vote["start"], vote["chosen"]) for vote in changed] == [
        (edit["start"], edit["replacement"]) for edit in answer["event"]["edits"]
    ]


@pytest.mark.parametrize(
    ("path", "body"), [(ONE, '{"text": "%s"}'), (EXPLAIN, '{"text": "%s"}'), (BATCH, '["%s"]')]
)
def test_half_an_emoji_is_read_as_a_replacement_character(client, path, body):
    response = client.post(path, content=body % r"bye \ud83d")
    assert response.status_code == 200
    assert '"text":"bye \ufffd"' in response.text


@pytest.mark.parametrize(
    ("path", "body", "status", "reason", "words"),
    [
        (ONE, b"", 400, "invalid_json", "not JSON"),
        (ONE, b'{"text": "secret', 400, "invalid_json", "not JSON"),
        (ONE, b'{"text": "secret \xe9"}', 400, "invalid_encoding", "UTF-8"),
        (ONE, {"txt": "secret"}, 422, "no_text", "`text`"),
        (ONE, {"text": 5}, 422, "invalid_field", "a number, not a string"),
        (ONE, NO_POST, 422, "no_text", "no post"),
        (ONE, [{"text": "a"}, {"text": "b"}], 422, "invalid_field", BATCH),
        (ONE, {"text": "a" * (MAX_TEXT_LENGTH + 1)}, 413, "text_too_long", "100,000"),
        (ONE, b"[" * 5000 + b"]" * 5000, 422, "too_deep", "nested"),
        (ONE + "?lang=secret", {"text": "a"}, 422, "invalid_field", "language tag"),
        (BATCH, {"text": "secret"}, 422, "no_text", "a list of posts"),
        (BATCH, ["secret", None], 422, "no_text", "posts[1]: the record is null"),
        (BATCH, [""] * (MAX_POSTS + 1), 413, "too_large", "10,000"),
        (EXPLAIN, {"text": "a" * (MAX_EXPLAINED_LENGTH + 1)}, 413, "text_too_long", "5,000"),
        (EXPLAIN, DELETION, 422, "no_text", "no post"),
        ("/v2", {}, 404, "not_found", "/openapi.json"),
        ("/healthz", {}, 405, "method_not_allowed", "another method"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_its_cause_and_not_the_post(client, path, body, status, reason, words):
    response = client.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert (response.status_code, response.json()["error"]) == (status, reason)
    assert words in response.json()["message"]
    assert "secret" not in response.text


@pytest.mark.parametrize(
    "unfinished",
    [
        b"Content-Length: %d\r\n\r\n" % (MAX_RECORD_BYTES + 1),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b"
        % (2 * MAX_RECORD_BYTES, b" " * (MAX_RECORD_BYTES + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_ends(client, unfinished):
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as connection:
        connection.sendall(b"POST /v1/normalize HTTP/1.1\r\nHost: localhost\r\n" + unfinished)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_at_the_limit_is_read(client):
    assert client.post(ONE, content=b'{"text": "a"}'.ljust(MAX_RECORD_BYTES)).status_code == 200


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("LOCALHOST", 200),
        ("[::1]:8000", 200),
        ("[::1]", 200),
        ("other.test", 400),
        ("localhost.other.test", 400),
        ("127.0.0.1.other.test:80", 400),
    ],
)
def test_on_loopback_only_loopback_names_are_answered(client, host, status):
    response = client.get("/", headers={"Host": host})
    assert response.status_code == status
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")


@pytest.mark.parametrize(
    ("local", "allowed", "status"),
    [(False, [], 200), (True, ["Norm.test"], 200), (False, ["other.test"], 400)],
)
def test_other_names_may_be_allowed(local, allowed, status):
    app = create_app(normalizer(), local=local, allowed_hosts=allowed)
    assert ask(app, "GET", "http://norm.test/healthz").status_code == status


def test_there_is_no_feed_and_no_page_that_loads_from_elsewhere(client):
    assert {client.get(path).status_code for path in ("/live", "/docs", "/redoc")} == {404}


def test_record_options_apply():
    options = RecordOptions(text_field="message.body", tokens=True)
    app, body = create_app(normalizer(), options), ["one", {"message": {"body": "two"}}]
    events = ask(app, "POST", f"http://localhost{BATCH}", json=body).json()["events"]
    assert [one["tokens"][0]["text"] for one in events] == ["one", "two"]


def test_requests_and_answers_match_the_openapi_document(client):
    document = client.get("/openapi.json").json()
    schemas = document["components"]["schemas"]

    def validator(part):
        schema = part["content"]["application/json"]["schema"]
        return Draft202012Validator({**schema, "components": document["components"]})

    for path, name in ((ONE, "record"), (BATCH, "batch"), (EXPLAIN, "record")):
        operation = document["paths"][path]["post"]
        assert [parameter["name"] for parameter in operation["parameters"]] == ["lang"]
        example = schemas[name]["examples"][0]
        validator(operation["requestBody"]).validate(example)
        assert not validator(operation["requestBody"]).is_valid({"text": 5})
        for body, status in ((example, "200"), ({"text": 5}, "422")):
            described = validator(operation["responses"][status])
            described.validate(client.post(path, json=body).json())
            assert not described.is_valid({})


def test_clients_at_once_get_their_own_answers(client):
    records = [{"id": n, "text": f"sooo gud{'d' * n} thx", "lang": "en"} for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda record: client.post(ONE, json=record).json(), records))
    assert answers == [event(record) for record in records]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["text", "lang", "id", "posts", "data"]), inner)
    ),
    max_leaves=6,
)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(ANY_JSON)
def test_any_json_gets_an_answer_or_a_reason(client, body):
    for path in (ONE, BATCH, EXPLAIN):
        response = client.post(path, content=json.dumps(body))
        assert response.status_code == (422 if "error" in response.json() else 200)

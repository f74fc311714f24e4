"""The dashboard and the alerts, against promtool and a real Prometheus."""

import json
import math
import re
import subprocess
import urllib.parse
import urllib.request
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import yaml

from tests.support import needs
from tests.support.kafka import posts
from tests.support.kafka_waiting import PATIENCE, free_ports, wait_for

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "deploy/prometheus"
DASHBOARD = json.loads((ROOT / "dashboards/stream-norm.json").read_text())
[GROUP] = yaml.safe_load((FOLDER / "alerts.yml").read_text())["groups"]
ALERTS = [rule for rule in GROUP["rules"] if "alert" in rule]
# What Grafana puts in a query when its variables are at "All".
VARIABLES = {"$job": ".+", "$instance": ".+", "$__rate_interval": "10m"}
_LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def promtool(*arguments):
    command = [needs.program("promtool"), *arguments]
    result = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_configuration_is_valid_and_the_alerts_pass_their_tests():
    promtool("check", "config", "--lint-fatal", "prometheus.yml")
    promtool("test", "rules", "alerts.test.yml")


def test_each_alert_is_tested_and_has_a_runbook_entry():
    tests = yaml.safe_load((FOLDER / "alerts.test.yml").read_text())["tests"]
    fired = {c["alertname"] for t in tests for c in t["alert_rule_test"] if "exp_alerts" in c}
    entries = re.findall(r"^### (StreamNorm\w+)", (ROOT / "docs/runbook.md").read_text(), re.M)
    assert fired == set(entries) == {rule["alert"] for rule in ALERTS}
    for rule in ALERTS:
        assert rule["annotations"]["runbook"] == f"docs/runbook.md#{rule['alert'].lower()}"


@contextmanager
def prometheus(program, folder, targets):
    """The shipped configuration, with fixed targets and quick scrapes. Gives an API caller."""
    config = yaml.safe_load((FOLDER / "prometheus.yml").read_text())
    config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    config["rule_files"] = [str(FOLDER / name) for name in config["rule_files"]]
    [job] = config["scrape_configs"]
    del job["dns_sd_configs"]
    job["static_configs"] = [{"targets": targets}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_ports()[0]}"
    flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=tsdb"]
    log = folder / "prometheus.log"

    def call(path, **parameters):
        url = f"http://{address}/api/v1/{path}?{urllib.parse.urlencode(parameters)}"
        with _LOCAL.open(url, timeout=PATIENCE) as response:
            return json.load(response)["data"]

    def started():
        assert process.poll() is None, log.read_text()
        return "Server is ready" in log.read_text()

    with log.open("w") as output:
        command = [program, *flags, f"--web.listen-address={address}"]
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        wait_for(started, "Prometheus to start")
        yield call
    finally:
        process.kill()
        process.wait()


def test_every_panel_shows_what_real_workers_do(pipeline, tmp_path):
    program = needs.program("prometheus")
    workers = [pipeline.worker("--languages", "en") for _ in range(2)]
    targets = [worker.ready().url.removeprefix("http://") for worker in workers]
    producer, rounds = pipeline.producer(), count()
    waiting = {
        (panel["title"], target["refId"]): target
        for panel in DASHBOARD["panels"]
        for target in panel.get("targets", ())
    }
    assert len(waiting) > 20

    def send():
        records = posts(range(50), f"thx, u r gr8 zxqvw{next(rounds)}k")
        pipeline.send([*records, {"value": b"{"}, {"key": "gone"}], producer=producer)

    with prometheus(program, tmp_path, targets) as call:

        def query(expression):
            for name, value in VARIABLES.items():
                expression = expression.replace(name, value)
            return call("query", query=expression)["result"]

        def has_data(target):
            legend = set(re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", "")))
            return any(
                math.isfinite(float(series["value"][1])) and legend <= series["metric"].keys()
                for series in query(target["expr"])
            )

        def all_have_data():
            send()
            for name in [name for name, target in waiting.items() if has_data(target)]:
                del waiting[name]
            return not waiting

        wait_for(lambda: len(query("stream_norm_build_info")) == 2, "both workers' scrapes")
        wait_for(all_have_data, lambda: f"data in {list(waiting)}")

        sent = 50 * next(rounds)
        wait_for(lambda: query(f"sum(stream_norm_posts_total) == {sent}"), "every post's count")
        for variable in DASHBOARD["templating"]["list"][1:]:
            series, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
            assert label in query(series)[0]["metric"]

        def rules():
            return call("rules")["groups"][0]["rules"]

        wait_for(lambda: {rule["health"] for rule in rules()} == {"ok"}, rules)
        named = re.findall(r"\b(?:stream_norm|process)_\w+", " ".join(r["query"] for r in rules()))
        assert set(named) <= set(call("label/__name__/values"))

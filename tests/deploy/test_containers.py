"""The image, the Compose file and the Kubernetes manifests, as far as they go with no engine."""

import json
import re
import shlex
import subprocess
import sys
import tomllib
from dataclasses import fields
from pathlib import Path

import click
import kubernetes_validate
import pytest
import yaml

from stream_norm.cli.main import main
from stream_norm.worker.settings import WorkerSettings
from stream_norm.worker.topics import PARTITIONS
from tests.support import needs
from tests.support.kafka_worker import environment

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", " ")
DOCS = [ROOT / "docs" / name for name in ("deploy.md", "runbook.md", "lexicons.md")]
FILES = [ROOT / "docker-compose.yml", *filter(Path.is_file, (ROOT / "deploy").rglob("*")), *DOCS]
# These have no flag, and so are not among click's parameters.
SECRETS = {"STREAM_NORM_SASL_PASSWORD", "STREAM_NORM_TLS_KEY_PASSWORD"}


def output(program, *arguments):
    command = [needs.program(program), *arguments]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def instruction(name):
    return re.findall(rf"^{name} (.*)", DOCKERFILE, re.M)[-1]


def image_variables():
    pairs = dict(pair.split("=") for pair in instruction("ENV").split())
    return {name: value for name, value in pairs.items() if name.startswith("STREAM_NORM_")}


def settings(arguments, variables, monkeypatch):
    """What the command would be given in the image. Nothing is run."""
    for name, value in (image_variables() | variables).items():
        monkeypatch.setenv(name, value)
    name, *rest = arguments
    return main.get_command(None, name).make_context(name, rest).params


@pytest.fixture(scope="module")
def services():
    return json.loads(output("docker-compose", "config", "--format", "json"))["services"]


@pytest.fixture(scope="module")
def manifests():
    documents = yaml.safe_load_all(output("kustomize", "build", "deploy/kubernetes"))
    return {document["kind"]: document for document in documents}


def test_compose_publishes_on_loopback_and_mounts_what_exists(services):
    assert {p["host_ip"] for s in services.values() for p in s.get("ports", ())} == {"127.0.0.1"}
    assert "ports" not in services["worker"], "a published port would stop it from scaling"
    mounts = [v for s in services.values() for v in s.get("volumes", ()) if v["type"] == "bind"]
    assert mounts
    assert all(Path(mount["source"]).exists() and mount["read_only"] for mount in mounts)


def test_composes_services_find_each_other(services, monkeypatch):
    worker = settings(services["worker"]["command"], services["worker"]["environment"], monkeypatch)
    assert (
        f"://{worker['brokers']}" in services["kafka"]["environment"]["KAFKA_ADVERTISED_LISTENERS"]
    )
    [script] = services["topics"]["command"]
    topics = {worker[f.name] for f in fields(WorkerSettings) if f.name.endswith("_topic")}
    assert set(re.findall(r"--topic (\S+)", script)) == topics
    assert re.search(rf"--topic {worker['lexicon_topic']} .*cleanup.policy=compact", script)

    [job] = yaml.safe_load((ROOT / "deploy/prometheus/prometheus.yml").read_text())[
        "scrape_configs"
    ]
    [found] = job["dns_sd_configs"]
    assert (found["names"], found["port"]) == (["worker"], worker["http_port"])

    def grafana(name):
        return yaml.safe_load((ROOT / "deploy/grafana" / name).read_text())

    [source] = grafana("datasources/prometheus.yml")["datasources"]
    assert source["url"] == f"http://prometheus:{services['prometheus']['ports'][0]['target']}"
    [provider] = grafana("dashboards/stream-norm.yml")["providers"]
    mounts = {mount["target"]: Path(mount["source"]) for mount in services["grafana"]["volumes"]}
    home = Path(services["grafana"]["environment"]["GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH"])
    assert str(home.parent) == provider["options"]["path"]
    assert (mounts[str(home.parent)] / home.name).is_file()


def test_the_feed_and_the_health_check_run_against_a_worker(services, embedded_pipeline):
    pipeline = embedded_pipeline
    feed = services["feed"]
    [mount] = feed["volumes"]
    script = feed["command"][0].replace(mount["target"], shlex.quote(mount["source"]))
    script = script.replace("| stream-norm", f"| {shlex.quote(sys.executable)} -m stream_norm")
    pipeline.launch([*feed["entrypoint"], script])
    worker = pipeline.worker().ready()
    samples = len(Path(mount["source"]).read_text().splitlines())
    worker.wait_for(lambda: worker.metric("stream_norm_posts_total") > samples, "a second round")

    check = [sys.executable, *json.loads(instruction("HEALTHCHECK").partition("CMD")[2])[1:]]
    env = environment({"STREAM_NORM_HTTP_PORT": worker.url.rpartition(":")[2]})
    assert subprocess.run(check, env=env).returncode == 0
    worker.kill()
    assert subprocess.run(check, env=env, capture_output=True).returncode == 1


def test_the_image_is_not_root_and_has_what_the_wheel_needs():
    assert int(instruction("USER").partition(":")[0]) > 0
    config = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert json.loads(instruction("ENTRYPOINT")) == list(config["project"]["scripts"])
    needed = {"pyproject.toml", "setup.py", config["project"]["readme"]}
    needed |= set(config["tool"]["setuptools"]["package-dir"].values())
    assert needed <= set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))


@pytest.mark.parametrize("version", ["1.27", "1.37"])
def test_the_manifests_fit_kubernetes_schemas(manifests, version):
    for kind in manifests.keys() - {"ScaledObject"}:
        assert kubernetes_validate.validate(manifests[kind], version, strict=True)


def test_the_manifests_fit_the_worker(manifests, monkeypatch):
    pod = manifests["Deployment"]["spec"]["template"]["spec"]
    [container] = pod["containers"]
    worker = settings(container["args"], manifests["ConfigMap"]["data"], monkeypatch)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert container["image"] == f"stream-norm:{version}"
    assert container["ports"] == [{"name": "metrics", "containerPort": worker["http_port"]}]
    assert worker["http_host"] == "0.0.0.0"
    probes = [container[f"{kind}Probe"]["httpGet"] for kind in ("startup", "liveness", "readiness")]
    assert [probe["path"] for probe in probes] == ["/healthz", "/healthz", "/readyz"]
    assert pod["terminationGracePeriodSeconds"] > worker["drain_timeout_seconds"] + 10
    assert instruction("USER").startswith(f"{pod['securityContext']['runAsUser']}:")

    scaling = manifests["ScaledObject"]["spec"]
    assert scaling["scaleTargetRef"]["name"] == manifests["Deployment"]["metadata"]["name"]
    assert scaling["maxReplicaCount"] == PARTITIONS
    lag = scaling["triggers"][0]["metadata"]
    watched = (lag["bootstrapServers"], lag["consumerGroup"], lag["topic"])
    assert watched == (worker["brokers"], worker["group"], worker["input_topic"])


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_variable_command_and_flag_exists(path):
    text = path.read_text()
    variables = {parameter.envvar for parameter in main.get_command(None, "worker").params}
    assert set(re.findall(r"STREAM_NORM_[A-Z_]+", text)) <= variables | SECRETS
    for line in re.findall(r"(?:^|[`|] ?)stream-norm ([a-z][^`|\n]*)", text, re.M):
        command, words = main, line.partition(" # ")[0].split()
        while isinstance(command, click.Group) and words:
            command = command.get_command(None, words.pop(0))
        assert command, line
        flags = {flag for p in command.params for flag in (*p.opts, *p.secondary_opts)}
        assert {word for word in words if re.match("--?[a-z]", word)} <= flags, line

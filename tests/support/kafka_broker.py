"""One Apache Kafka node on loopback, with a listener for each kind of security."""

import subprocess
from pathlib import Path

from tests.support import needs
from tests.support.kafka_waiting import free_ports, wait_for

ROOT = Path(__file__).parents[2]
LIBS = ROOT / ".cache/kafka/libs"
# The users of the SASL listeners, for PLAIN and SCRAM alike.
PASSWORDS = {"worker": "correct-horse-battery", "restricted": "staple-of-the-diet"}
KEY_PASSWORD = "open-sesame-key"
_PROTOCOLS = {
    "PLAIN": "PLAINTEXT",
    "TLS": "SSL",
    "MUTUAL": "SSL",
    "SASL": "SASL_PLAINTEXT",
    "SASLTLS": "SASL_SSL",
    "CONTROLLER": "PLAINTEXT",
}
# Quick to start and small, at some cost in speed.
SMALL_JVM = ("-Xmx400m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


class Broker:
    """`address` is the plain listener, and `addresses` has all of them by name."""

    def __init__(self, folder, jvm=SMALL_JVM):
        self._java = [needs.program("java"), *jvm, f"-Djava.io.tmpdir={folder}", "-cp", f"{LIBS}/*"]
        needs.program("openssl")
        if not LIBS.exists():
            needs.program("mvn")
            if subprocess.run([ROOT / ".ci/install-kafka"], capture_output=True).returncode:
                needs.missing(
                    "Kafka could not be fetched from Maven Central: see .ci/install-kafka"
                )
        self.folder = Path(folder)
        self.process = None
        ports = free_ports(len(_PROTOCOLS))
        self.addresses = {n: f"127.0.0.1:{p}" for n, p in zip(_PROTOCOLS, ports, strict=True)}
        self.address = self.addresses["PLAIN"]
        self._make_certificates()
        self._config = self.folder / "server.properties"
        self._config.write_text("".join(f"{k}={v}\n" for k, v in self._settings().items()))
        users = [
            f"--add-scram={mechanism}=[name={name},password={password}]"
            for name, password in PASSWORDS.items()
            for mechanism in ("SCRAM-SHA-256", "SCRAM-SHA-512")
        ]
        format_storage = ["kafka.tools.StorageTool", "format", "-t", "c3RyZWFtLW5vcm0tdGVzdA"]
        self._run(*self._java, *format_storage, "-c", self._config, *users)

    def start(self):
        log = self.folder / "broker.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*self._java, "kafka.Kafka", self._config], stdout=output, stderr=output
            )

        def started():
            assert self.process.poll() is None, log.read_text()[-3000:]
            return "Kafka Server started" in log.read_text()

        wait_for(started, "Kafka to start")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def _settings(self):
        listeners = [f"{name}://{address}" for name, address in self.addresses.items()]
        users = " ".join(f'user_{name}="{password}"' for name, password in PASSWORDS.items())
        security = "org.apache.kafka.common.security"
        settings = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{self.addresses['CONTROLLER']}",
            "controller.listener.names": "CONTROLLER",
            "inter.broker.listener.name": "PLAIN",
            "listeners": ",".join(listeners),
            "advertised.listeners": ",".join(listeners),
            "listener.security.protocol.map": ",".join(f"{n}:{p}" for n, p in _PROTOCOLS.items()),
            "log.dirs": self.folder / "data",
            "auto.create.topics.enable": "false",
            "num.network.threads": 1,
            "num.io.threads": 2,
            "log.cleaner.backoff.ms": 500,
            "log.cleaner.dedupe.buffer.size": 4_000_000,
            "log.index.size.max.bytes": 1_000_000,
            "broker.heartbeat.interval.ms": 500,
            "broker.session.timeout.ms": 6000,
            "group.initial.rebalance.delay.ms": 0,
            "group.min.session.timeout.ms": 1000,
            "offsets.topic.num.partitions": 1,
            "offsets.topic.replication.factor": 1,
            "transaction.state.log.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
            "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users": "User:ANONYMOUS;User:worker;User:CN=client",
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": self.folder / "broker.pem",
            "ssl.truststore.type": "PEM",
            "ssl.truststore.location": self.folder / "ca.crt",
            "listener.name.mutual.ssl.client.auth": "required",
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
        }
        for name in ("sasl", "sasltls"):
            for mechanism, module in {
                "plain": f"plain.PlainLoginModule required {users}",
                "scram-sha-256": "scram.ScramLoginModule required",
                "scram-sha-512": "scram.ScramLoginModule required",
            }.items():
                key = f"listener.name.{name}.{mechanism}.sasl.jaas.config"
                settings[key] = f"{security}.{module};"
        return settings

    def _make_certificates(self):
        """ca.crt; broker.pem; client.crt and client.key, which has a password."""
        signed = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE"
        for name, options in {
            "ca": "-nodes -addext keyUsage=keyCertSign",
            "broker": f"-nodes {signed} -addext subjectAltName=IP:127.0.0.1",
            "client": f"-passout pass:{KEY_PASSWORD} {signed}",
        }.items():
            files = f"-subj /CN={name} -keyout {name}.key -out {name}.crt"
            key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256"
            self._run(*f"openssl req -x509 -days 2 {key} {files} {options}".split())
        parts = [(self.folder / name).read_text() for name in ("broker.key", "broker.crt")]
        (self.folder / "broker.pem").write_text("".join(parts))

    def _run(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

"""How to reach the brokers, and why they cannot be reached."""

import asyncio
import os
import ssl
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aiokafka import errors
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.protocol.metadata import MetadataRequest

from stream_norm.errors import StreamNormError

NO_TIMESTAMP = -1
# What a Kafka client raises when a broker is away or unwell.
KAFKA_FAULTS = (errors.KafkaError, OSError)
_DENIALS = (
    errors.ClusterAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.TopicAuthorizationFailedError,
    errors.TransactionalIdAuthorizationFailed,
)
_BAD_LOGINS = (
    errors.SaslAuthenticationFailed,
    errors.UnsupportedSaslMechanismError,
    errors.IllegalSaslStateError,
)


@dataclass(frozen=True)
class Connection:
    brokers: str = "localhost:9092"
    connect_timeout_seconds: float = 10
    tls: bool = False
    tls_ca_file: Path | None = None
    tls_cert_file: Path | None = None
    tls_key_file: Path | None = None
    tls_key_password: str | None = field(default=None, repr=False)
    sasl_mechanism: str | None = None
    sasl_username: str | None = None
    sasl_password: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self._hosts()
        login = (self.sasl_mechanism, self.sasl_username, self.sasl_password)
        if any(login) and not all(login):
            raise StreamNormError(
                "SASL needs all of --sasl-mechanism, --sasl-username and a password "
                "(STREAM_NORM_SASL_PASSWORD or --sasl-password-file)"
            )
        if self.tls_key_file and not self.tls_cert_file:
            raise StreamNormError("--tls-key-file needs --tls-cert-file")

    def client_options(self) -> dict[str, Any]:
        """The arguments that every aiokafka client takes."""
        return {"bootstrap_servers": self._addresses(), **self._security()}

    async def check(self) -> None:
        """Wait until a broker answers, or say why none does: aiokafka's clients hide the cause."""
        security = self._security()
        hosts = self._hosts()
        deadline = time.monotonic() + self.connect_timeout_seconds
        while True:
            for host, port in hosts:
                try:
                    async with asyncio.timeout(self.connect_timeout_seconds / len(hosts)):
                        link = await create_conn(host, port, **security)
                        try:
                            await link.send(MetadataRequest([]))
                        finally:
                            link.close()
                    return
                except _BAD_LOGINS as error:
                    raise StreamNormError(
                        f"Kafka at {host}:{port} refused the {self.sasl_mechanism} login of "
                        f"{self.sasl_username}: {type(error).__name__}"
                    ) from None
                except ssl.SSLCertVerificationError as error:
                    raise StreamNormError(
                        f"the certificate of Kafka at {host}:{port} is not trusted: "
                        f"{error.verify_message}"
                    ) from None
                except KAFKA_FAULTS as error:
                    cause = _cause(error)
            if time.monotonic() >= deadline:
                raise StreamNormError(f"cannot reach Kafka at {self.brokers}: {cause}")
            await asyncio.sleep(0.25)

    def _addresses(self) -> list[str]:
        return [address.strip() for address in self.brokers.split(",") if address.strip()]

    def _hosts(self) -> list[tuple[str, int]]:
        try:
            hosts = [(host, port) for host, port, _ in collect_hosts(self._addresses())]
        except (ValueError, OSError):
            hosts = []
        if not hosts or not all(host and "/" not in host and 0 < p < 2**16 for host, p in hosts):
            raise StreamNormError("--brokers takes HOST:PORT, or several with commas between")
        return hosts

    def _security(self) -> dict[str, Any]:
        encrypted = self.tls or self.tls_ca_file or self.tls_cert_file
        protocol = "SSL" if encrypted else "PLAINTEXT"
        return {
            "client_id": "stream-norm",
            "security_protocol": f"SASL_{protocol}" if self.sasl_mechanism else protocol,
            "ssl_context": self._tls_context() if encrypted else None,
            "sasl_mechanism": self.sasl_mechanism or "PLAIN",
            "sasl_plain_username": self.sasl_username,
            "sasl_plain_password": self.sasl_password,
        }

    def _tls_context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.tls_ca_file)
        except ssl.SSLError:
            raise StreamNormError(f"{self.tls_ca_file} holds no PEM certificate") from None
        if self.tls_cert_file:
            try:
                # Given no password at all, OpenSSL would ask for one on the terminal.
                password = self.tls_key_password or ""
                context.load_cert_chain(self.tls_cert_file, self.tls_key_file, password)
            except ssl.SSLError:
                raise StreamNormError(
                    f"cannot load {self.tls_cert_file} and its key: they must be PEM and match, "
                    "and an encrypted key needs its password"
                ) from None
        return context


def raise_if_denied(error: BaseException) -> None:
    """Turn a missing right or a refused setting, which no retry will mend, into one line."""
    if isinstance(error, errors.InvalidSessionTimeoutError):
        raise StreamNormError(
            "--session-timeout-seconds is outside the range that the brokers allow "
            "(by default, 6 to 1800)"
        ) from None
    if isinstance(error, _DENIALS):
        raise StreamNormError(f"Kafka denies access: {describe(error)}") from None


def describe(error: BaseException) -> str:
    """A Kafka client's error, on one line."""
    text = " ".join(str(error).split())
    name = type(error).__name__
    return text if name in text else f"{name}: {text}".removesuffix(": ")


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, ssl.SSLError):
        return f"the TLS handshake failed ({error.reason})"
    if isinstance(error, errors.KafkaError | ConnectionResetError):
        return "it closed the connection: check the TLS and SASL settings"
    number = getattr(error, "errno", None) or 0
    return os.strerror(number) if number > 0 else getattr(error, "strerror", None) or str(error)

"""Mail through a real SMTP server on loopback, over TLS and with a login."""

import smtplib
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from members.jobs import deliver
from myfreddy import settings as site_settings
from tests.programs import free_ports

USER = "freddy@example.org"

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_server(db, settings, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    @contextmanager
    def serve(password, *, starttls=True, mechanism="PLAIN", name="127.0.0.1"):
        def authenticate(server, session, envelope, mechanism, given):
            return AuthResult(success=given == (USER.encode(), password.encode()), handled=False)

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(context)
        [port] = free_ports(1)
        settings.EMAIL_BACKEND = site_settings.EMAIL_BACKEND
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, password
        settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = starttls, not starttls
        mailbox = Mailbox()
        server = Controller(
            mailbox,
            hostname="127.0.0.1",
            port=port,
            ready_timeout=60,
            authenticator=authenticate,
            auth_required=True,
            auth_require_tls=starttls,
            auth_exclude_mechanism={"PLAIN", "LOGIN"} - {mechanism},
            **{"tls_context" if starttls else "ssl_context": context},
        )
        server.start()
        try:
            yield mailbox
        finally:
            server.stop()

    return serve


@pytest.mark.parametrize("starttls", [True, False], ids=["STARTTLS", "TLS"])
@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize("password", ["tangerine", "μανταρίνι £9"])
def test_the_worker_sends_a_letter(mail_server, run_jobs, starttls, mechanism, password):
    with mail_server(password, starttls=starttls, mechanism=mechanism) as mailbox:
        deliver.later("maria@example.com", "Γεια σου", "Ένα αστείο")
        run_jobs()
    [letter] = mailbox
    assert (letter["To"], letter["Subject"]) == ("maria@example.com", "Γεια σου")
    assert letter.get_content().strip() == "Ένα αστείο"


@pytest.mark.parametrize("wrong", ["lemon", "λεμόνι"])
def test_a_wrong_password_is_reported_as_such(mail_server, settings, wrong):
    with mail_server("tangerine"):
        settings.EMAIL_HOST_PASSWORD = wrong
        with pytest.raises(smtplib.SMTPAuthenticationError):
            deliver("maria@example.com", "Hello", "A joke")


@pytest.mark.parametrize("starttls", [True, False], ids=["STARTTLS", "TLS"])
def test_a_server_with_another_name_gets_no_password(mail_server, starttls):
    with (
        mail_server("tangerine", starttls=starttls, name="elsewhere.test"),
        pytest.raises(ssl.SSLCertVerificationError),
    ):
        deliver("maria@example.com", "Hello", "A joke")

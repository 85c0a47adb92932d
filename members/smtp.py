"""Django's SMTP backend, with a login that takes any user name and password."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

AUTH_CONTINUE, AUTH_SUCCEEDED = 334, 235


class SMTP(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib can send only ASCII here, although RFC 4616 says UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, answers = "LOGIN", [user, password]
        code, message = self.docmd("AUTH", mechanism)
        for answer in answers:
            if code == AUTH_CONTINUE:
                code, message = self.docmd(b64encode(answer.encode()).decode())
        if code != AUTH_SUCCEEDED:
            raise smtplib.SMTPAuthenticationError(code, message)
        return code, message


class SMTPOverTLS(SMTP, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[SMTP]:
        return SMTPOverTLS if self.use_ssl else SMTP

"""The Web Push protocol: the site's key, and one encrypted message to one browser."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

from participation.notifications.models import PushSubscription
from participation.notifications.sending import post
from runtime.limits import HOUR

KEPT_SECONDS = 12 * HOUR
SECRET_BYTES = 16


def site_public_key() -> str:
    point = _site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def are_keys_valid(public_key: str, secret: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(public_key))
        return len(_decoded(secret)) == SECRET_BYTES
    except ValueError:
        return False


def send(subscription: PushSubscription, message: dict[str, str]) -> None:
    # Only the worker needs these, and they bring an HTTP client of their own.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    keys = {"p256dh": subscription.public_key, "auth": subscription.secret}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    body = pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"]
    endpoint = urlsplit(subscription.endpoint)
    claims = {
        "aud": f"{endpoint.scheme}://{endpoint.netloc}",
        "sub": f"mailto:freddy@{urlsplit(settings.SITE_URL).hostname or 'localhost'}",
    }
    headers = {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_SECONDS)}
    post(
        subscription.endpoint, body, headers | Vapid(_site_key(), {"no-strict": True}).sign(claims)
    )


def _site_key() -> ec.EllipticCurvePrivateKey:
    """It derives from the secret key, so all hosts share it and there is nothing more to keep."""
    seed = salted_hmac("web push", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")

"""A small OpenID Connect provider on loopback that signs everyone in as one user."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

USER = {"sub": "1", "name": "Test Visitor", "email": "visitor@example.org"}


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        address, issuer = urlsplit(self.path), self.server.issuer
        query = dict(parse_qsl(address.query))
        if address.path == "/authorize":
            self.send_response(302)
            answer = urlencode({"code": query["nonce"], "state": query["state"]})
            self.send_header("Location", f"{query['redirect_uri']}?{answer}")
            self.end_headers()
        elif address.path == "/keys":
            self.reply({"keys": [self.server.key.as_dict(private=False)]})
        else:
            endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            self.reply({"issuer": issuer} | {name: f"{issuer}/{path}" for name, path in endpoints.items()})

    def do_POST(self):
        form, now = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())), int(time.time())
        claims = USER | {
            "iss": self.server.issuer,
            "aud": "synwmd",
            "nonce": form["code"],
            "iat": now,
            "exp": now + 600,
        }
        token = jwt.encode({"alg": "RS256", "kid": "test"}, claims, self.server.key)
        self.reply({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def reply(self, content):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())


@contextmanager
def oidc_provider():
    """Yields the address of its metadata."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.issuer, server.key = f"http://127.0.0.1:{server.server_port}", RSAKey.generate_key(2048, {"kid": "test"})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"{server.issuer}/.well-known/openid-configuration"
        finally:
            server.shutdown()

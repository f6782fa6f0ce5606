"""A proxy with TLS, a key and quotas, such as stands before a hosted Chroma."""

import json
import re
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import trustme

PAGE, MOST_RECORDS = 2, 300


def is_over_quota(request):
    results = request.get("n_results", 0) * len(request.get("query_embeddings", ()))
    return max(results, len(request.get("ids") or ())) > MOST_RECORDS


@contextmanager
def gateway(target, certificate, key):
    """Yields its address, and writes its authority's certificate."""

    class Forward(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.headers.get("X-Chroma-Token") != key:
                return self.send_error(401)
            if is_over_quota(json.loads(body or "{}")):
                return self.send_error(422)
            if self.command == "GET" and re.search(r"/collections(\?|$)", self.path):
                offset = re.search(r"offset=\d+", self.path)
                self.path = f"{self.path.partition('?')[0]}?limit={PAGE}&{offset[0] if offset else ''}"
            headers = {"Content-Type": "application/json"}
            reply = httpx.request(self.command, target + self.path, content=body, headers=headers)
            self.send_response(reply.status_code)
            self.end_headers()
            return self.wfile.write(reply.content)

        do_GET = do_POST = do_DELETE = forward  # noqa: N815

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(certificate)
    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"https://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()

import json
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recommend.encoder.process import EncoderError, encode
from recommend.matching.meanings import unit

FILES = ("tokenizer.json", "onnx/model_quantized.onnx")


@pytest.fixture
def hub(encoder_folder, monkeypatch, tmp_path):
    """A hub on loopback with the test model as `owner/model`. Yields the paths that were asked."""
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            body = b""
            if self.path.startswith("/api/models/owner/model/tree/"):
                files = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in FILES]
                body = json.dumps(files).encode()
            elif self.path.startswith("/owner/model/resolve/main/"):
                body = (encoder_folder / self.path.partition("/main/")[2]).read_bytes()
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", sha1(self.path.encode()).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "home"))
        monkeypatch.delenv("HF_HUB_OFFLINE")
        yield asked
        server.shutdown()


def test_texts_of_like_meaning_get_like_vectors_whatever_their_length(encoder_folder, tmp_path):
    texts = ["My puppy chewed the sofa.", "The dog ate our couch.", "Taxes are due. " * 2000, "\0"]
    vectors = unit(encode(str(encoder_folder), texts, tmp_path).vectors)
    assert len(vectors) == len(texts)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[2]


def test_a_model_is_downloaded_once(hub, tmp_path):
    first = encode("owner/model", ["A frog"], tmp_path)
    assert hub
    hub.clear()
    again = encode("owner/model", ["A frog"], tmp_path)
    assert (again.checksum, again.vectors.tolist()) == (first.checksum, first.vectors.tolist())
    assert not hub


def test_a_name_that_the_hub_lacks_is_reported(hub, tmp_path):
    with pytest.raises(EncoderError, match="404"):
        encode("owner/other", [], tmp_path)


def test_a_folder_without_a_whole_model_says_what_is_wrong(encoder_folder, tmp_path):
    def fails(reason):
        with pytest.raises(EncoderError, match=reason):
            encode(str(tmp_path), [], tmp_path)

    fails("has no tokenizer.json")
    (tmp_path / FILES[0]).write_bytes((encoder_folder / FILES[0]).read_bytes())
    fails("has no ONNX weights")
    (tmp_path / "model.onnx").write_bytes(b"cut short")
    fails("could not be loaded")

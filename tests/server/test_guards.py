import gc
import gzip
import io
import socket
import zipfile
import zlib

import httpx
import pyarrow as pa
import pytest
from pyarrow import parquet
from server.served import BY_REGION, EASY_QUESTION, SHOPS, refusal, run, send, upload

from denota import InputError
from denota.server import Limits, serve

CALLERS = [
    ({}, 200),
    ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
    ({"Host": "[::1]:8000"}, 200),
    ({"Host": "other.test:8000"}, 403),
    ({"Host": "127.0.0.1.other.test"}, 403),
    ({"Host": "localhost:8000@other.test"}, 403),
    ({"Origin": "http://other.test"}, 403),
    ({"Origin": "http://127.0.0.1:9000"}, 403),
    ({"Origin": "null"}, 403),
]


@pytest.mark.parametrize(("headers", "status"), CALLERS)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.get("/api/sources", headers=headers).status_code == status


def test_other_addresses_need_a_token(connect):
    with pytest.raises(InputError, match="set DENOTA_TOKEN"):
        serve(host="0.0.0.0", port=0)
    # The client is in this process: the address is only what the application is told.
    under_another_server = connect(address="http://denota.test")
    assert "DENOTA_TOKEN" in refusal(under_another_server.get("/api/sources", headers={"Host": "localhost"}))


def test_a_token_guards_all_but_the_page(connect, monkeypatch):
    monkeypatch.setenv("DENOTA_TOKEN", "s3cret")
    client = connect(address="http://denota.test")
    assert [client.get(path).status_code for path in ("/", "/healthz", "/static/main.js")] == [200] * 3
    for header in ("", "Bearer", "Bearer s3cre", "Basic s3cret"):
        assert refusal(client.get("/api/sources", headers={"Authorization": header})).startswith("401")
    assert refusal(send(client)).startswith("401")
    client.headers["Authorization"] = "Bearer s3cret"
    assert send(client).status_code == 200
    assert client.get("/api/sources", headers={"Origin": "http://other.test"}).status_code == 403


def test_a_taken_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="cannot listen"):
        serve(port=taken.getsockname()[1])


def test_no_request_names_a_path(client, tmp_path):
    table, terms = tmp_path / "private.csv", tmp_path / "private.toml"
    table.write_bytes(SHOPS)
    terms.write_text('zorp = "Sales"')
    assert refusal(run(client, str(table), BY_REGION)).startswith("404")
    assert refusal(send(client, aliases=str(terms))).startswith("400 aliases: expected TOML")
    described = send(client, b"Pet\ncat\ndog\n", str(table)).json()
    assert (described["name"], described["rows"]) == ("private.csv", 2)
    assert "Leeds" not in send(client, str(table)).text
    for path in ("/api/examples/..%2Fpyproject.toml", "/static/%2E%2E/app.py"):
        assert client.get(path).status_code == 404


def test_ids_are_long_and_owe_nothing_to_the_file(client):
    first, second = upload(client), upload(client)
    assert first != second
    assert len(first) >= 32


def test_the_page_may_load_only_its_own_files(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert client.get("/docs").status_code == 404


LONG = b"Name\n" + b"x\n" * 20_000


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return packed.getvalue()


def as_parquet(values):
    packed = io.BytesIO()
    parquet.write_table(pa.table({"Name": values}), packed)
    return packed.getvalue()


OVERSIZED = {
    "plain": LONG,
    "gzip": gzip.compress(LONG),
    "gzip twice": gzip.compress(gzip.compress(LONG)),
    "workbook": zipped(LONG),
    "workbook that understates its size": zipped(LONG).replace(len(LONG).to_bytes(4, "little"), b"\1\0\0\0"),
    "parquet": as_parquet(["x"] * 20_000),
}


@pytest.mark.parametrize("packing", OVERSIZED)
def test_uploads_are_bounded_however_they_are_packed(connect, packing):
    client = connect(limits=Limits(upload_bytes=5000, request_bytes=1000))
    cause = refusal(send(client, OVERSIZED[packing]))
    assert cause.startswith("413")
    assert "limit of 5,000 bytes" in cause
    assert send(client, gzip.compress(SHOPS)).status_code == 200


def test_a_workbook_that_cannot_be_measured_is_not_read(client):
    damaged = zipped(LONG).replace(zlib.crc32(LONG).to_bytes(4, "little"), bytes(4))
    assert refusal(send(client, damaged, "book.xlsx")).startswith("400 book.xlsx: cannot unpack: Bad CRC")


def test_a_body_of_unstated_length_is_bounded(connect):
    response = connect(limits=Limits(request_bytes=1000)).post("/api/ask", content=iter([b" " * 600] * 2))
    assert refusal(response) == "413 over the limit of 1,000 bytes in a request"


def test_a_client_that_falls_silent_is_let_go(listen):
    address = httpx.URL(listen(limits=Limits(silence_seconds=0.05)))
    with socket.create_connection((address.host, address.port), timeout=60) as connection:
        connection.sendall(b"POST /api/ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert connection.recv(12) == b"HTTP/1.1 408"


@pytest.mark.parametrize("limit", [{"stored_uploads": 2}, {"stored_bytes": 2 * len(SHOPS)}])
def test_a_full_server_refuses_until_an_upload_is_freed(connect, limit):
    client = connect(limits=Limits(request_bytes=1000, **limit))
    first, second = upload(client), upload(client)
    assert refusal(send(client)).startswith("429 the server holds at most")
    client.delete(f"/api/sources/{first}")
    upload(client)
    assert run(client, second, BY_REGION).status_code == 200


def test_the_longest_idle_upload_gives_way_but_not_to_a_bad_file(connect):
    client = connect(limits=Limits(stored_uploads=2, idle_seconds=0))
    first, second = upload(client), upload(client)
    assert send(client, b"").status_code == 400
    assert [run(client, source, BY_REGION).status_code for source in (second, first)] == [200, 200]
    upload(client)
    assert [run(client, source, BY_REGION).status_code for source in (second, first)] == [404, 200]


def test_deleting_a_large_upload_frees_its_memory(client):
    gc.collect()
    before = pa.total_allocated_bytes()
    source = upload(client, b"Name,Amount\n" + (b"x" * 1000 + b",1\n") * 3000)
    assert pa.total_allocated_bytes() > before + 2_000_000
    client.delete(f"/api/sources/{source}")
    assert pa.total_allocated_bytes() < before + 500_000


WORK = {
    "ask": {"question": EASY_QUESTION},
    "run": {"program": BY_REGION},
    "teach": {"question": EASY_QUESTION, "answer": ["123456"]},
}


@pytest.mark.parametrize("path", WORK)
def test_work_stops_at_its_time_limit(connect, path):
    client = connect(limits=Limits(question_seconds=0))
    response = client.post(f"/api/{path}", json={"source": upload(client), **WORK[path]})
    assert refusal(response) == "503 stopped at the limit of 0 seconds for a question"

from types import SimpleNamespace

import pytest

from unlucky7s import data_folder
from unlucky7s.management.commands import serve


@pytest.fixture(autouse=True)
def _a_laptop_with_docker(monkeypatch):
    addresses = ["127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in addresses]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("127.0.0.1", "http://127.0.0.1:9000"),
        ("::1", "http://[::1]:9000"),
        ("0.0.0.0", "http://192.168.1.20:9000"),
    ],
)
def test_the_address_that_links_use(host, address):
    assert serve.local_address(host, 9000) == address


@pytest.mark.django_db
def test_a_phone_on_the_network_is_let_in(client, settings, tmp_path):
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, ["localhost"]
    serve.adopt_address("0.0.0.0", "http://192.168.1.20:9000")
    assert client.get("/rules/", headers={"Host": "192.168.1.20:9000"}).status_code == 200
    assert client.get("/rules/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert data_folder.served_address(tmp_path) == settings.SITE_URL == "http://192.168.1.20:9000"

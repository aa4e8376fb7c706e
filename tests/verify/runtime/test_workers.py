"""A cluster's workers must run the very code that asked them."""

import pytest

from sudoku_models import BadInput
from sudoku_verify.runtime import workers


@pytest.fixture
def address():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **options) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("answer", ["another digest", AttributeError("no such function")])
def test_a_worker_of_another_version_is_refused_at_once(address, monkeypatch, answer):
    monkeypatch.setattr("distributed.Client.run", lambda *_, **__: {"tcp://there": answer})
    with pytest.raises(BadInput, match="tcp://there has another version"):
        workers.Workers(1, address)


def test_so_is_one_that_joins_later(address, monkeypatch):
    with workers.Workers(1, address) as cluster:
        assert cluster.result(cluster.submit(bytes)) == b""
        versions = ["the worker's", "ours"]
        monkeypatch.setattr(workers, "_version", versions.pop)
        with pytest.raises(BadInput, match="another version"):
            cluster.result(cluster.submit(bytes))

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import effortcast
from distributed import Client, LocalCluster


def test_a_study_survives_losing_a_worker():
    options = {"learners": ["auto", "bag-mlp", "forest", "ncl", "svr"], "validation": "holdout:10x80"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as background:
        address, victim = next(iter(client.run(os.getpid).items()))
        study = background.submit(effortcast.compare, "history.csv", executor=client.get_executor(), **options)
        while not client.processing().get(address):
            assert not study.done(), study.result()
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)
        assert study.result(timeout=300).to_json() == effortcast.compare("history.csv", **options).to_json()
        assert address not in client.nthreads()

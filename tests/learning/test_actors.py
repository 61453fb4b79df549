import socket

import psutil
import pytest
from distributed import LocalCluster
from learning.tiny import NARROW, graph_examples, manifest, table_examples
from learning.toy import example, toy

import denota
from denota.learning.crew import Crew
from denota.learning.learner import Learner
from denota.training import cluster


def test_a_local_cluster_stays_on_loopback_needs_no_files_and_survives_its_worker(tmp_path, monkeypatch):
    """With a lookahead of one, actors have the latest weights, so the model must be that of one process."""
    examples = table_examples(tmp_path)
    settings = NARROW | {"objective": "mapo", "epochs": 2, "batch_size": 6}
    denota.train(examples, tmp_path / "alone", **settings)

    me, learn, prepare = psutil.Process(), Learner.learn, cluster.Cluster.prepare
    older_children, older_sockets, listening, killed = me.children(), me.net_connections(), set(), []

    def prepare_without_files(*arguments):
        (tmp_path / "cities.csv").unlink(missing_ok=True)
        return prepare(*arguments)

    def learn_and_kill(learner):
        for mass in learn(learner):
            if learner.update == 2:
                workers = [
                    own for own in me.children() if own not in older_children and own.net_connections()
                ]
                sockets = {*me.net_connections(), *workers[0].net_connections()} - {*older_sockets}
                listening.update(own.laddr.ip for own in sockets if own.status == psutil.CONN_LISTEN)
                workers[0].kill()
                killed.extend(workers)
            yield mass

    monkeypatch.setattr(cluster.Cluster, "prepare", prepare_without_files)
    monkeypatch.setattr(Learner, "learn", learn_and_kill)
    denota.train(examples, tmp_path / "crew", actors=1, lookahead=1, **settings)
    assert len(killed) == 1
    assert listening == {"127.0.0.1"}
    assert manifest(tmp_path / "crew") == manifest(tmp_path / "alone")


def test_actors_on_a_scheduler_teach_a_model_with_older_weights(tmp_path):
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    settings = NARROW | {"objective": "mapo", "epochs": 20, "batch_size": 2, "learning_rate": 0.005}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **loopback) as theirs:
        address = theirs.scheduler_address
        model = denota.train(graph_examples(tmp_path), tmp_path / "model", scheduler=address, **settings)
        assert theirs.scheduler.total_nthreads == 2
    assert model.ask(tmp_path / "films.txt", "Who wrote Ember?").answer == ["Ann Lee"]


def test_a_scheduler_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTING_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(denota.InputError, match=f"scheduler {address}: cannot connect"):
            denota.train(table_examples(tmp_path), tmp_path / "model", scheduler=address, **NARROW)


def test_orders_stay_within_the_lookahead_and_never_share_an_example():
    actor, network = toy(objective="mapo", warm_start=False, batch_size=2)
    waiting, counts = [], []

    class Eager(Crew):
        lookahead = 3

        def order(self, network, lessons, epoch, seed):
            questions = {lesson.example.question for lesson in lessons}
            assert all(map(questions.isdisjoint, waiting))
            waiting.append(questions)
            counts.append(len(waiting))
            experiences = actor.act(network, lessons, epoch, seed)
            return lambda: waiting.remove(questions) or experiences

    lessons = [actor.prepare(example(f"join {number} and 1", number + 1)) for number in range(2, 10)]
    assert len(list(Learner(actor, network, lessons, [1.0] * 8, 5, 0.01, crew=Eager(actor)).learn())) == 20
    assert (len(counts), max(counts)) == (20, 3)

"""Slow work takes turns, and stops when it is not wanted. Nothing here is timed: jobs wait for each other."""

from concurrent.futures import ThreadPoolExecutor
from math import inf
from threading import Event
from types import SimpleNamespace

import pytest
from support.sample_hand import TURN
from support.visitor import Visitor

from companion.errors import Superseded
from companion.games import mystery_hand
from companion.jobs import slow_work
from companion.jobs.budget import OneAtATime, charge
from companion.jobs.slow_work import MOST_JOBS, TURN_WORK, Busy, Purpose
from companion.plumbing.recent_cache import RecentCache
from companion.tables import deduction_cache

PATIENCE = 60


@pytest.fixture
def jobs(monkeypatch):
    """Starts work that goes on until the test is over, unless it is stopped."""
    monkeypatch.setattr(deduction_cache, "_conclusions", RecentCache(300))
    over, begun = Event(), Event()

    def endless():
        begun.set()
        while not over.wait(0.001):
            charge(TURN_WORK)

    def start(work, *args):
        begun.clear()
        job = pool.submit(work, *args)
        assert begun.wait(PATIENCE)
        return job

    with ThreadPoolExecutor(MOST_JOBS + 2) as pool:
        yield SimpleNamespace(endless=endless, start=start, submit=pool.submit)
        over.set()
    assert slow_work._jobs == []


def run(purpose, work):
    slow_work.current_purpose.set(purpose)
    with slow_work.slow_work(inf):
        return work()


def short():
    for _ in range(5):
        charge(TURN_WORK)
    return "done"


def test_a_short_job_is_done_while_long_ones_fill_every_slot(jobs):
    long = [jobs.start(run, Purpose(table), jobs.endless) for table in "abcd"]
    assert jobs.submit(run, Purpose("e"), short).result(PATIENCE) == "done"
    assert not any(job.done() for job in long)


def test_a_table_that_fills_the_queue_makes_room_for_another_but_not_for_itself(jobs):
    long = [jobs.start(run, Purpose("a", phone), jobs.endless) for phone in range(MOST_JOBS)]
    assert isinstance(jobs.submit(run, Purpose("a"), short).exception(PATIENCE), Busy)
    assert jobs.submit(run, Purpose("b"), short).result(PATIENCE) == "done"
    assert isinstance(long[-1].exception(PATIENCE), Busy)


def test_a_new_question_supersedes_only_the_same_askers(jobs):
    mine, theirs = (jobs.start(run, Purpose("a", phone, "why 2S"), jobs.endless) for phone in ("me", "you"))
    jobs.submit(run, Purpose("a", "me", "why 3S"), short).result(PATIENCE)
    assert isinstance(mine.exception(PATIENCE), Superseded) and not theirs.done()


def test_jobs_behind_a_lock_give_way_to_its_holder(jobs):
    lock = OneAtATime()

    def locked():
        with lock:
            return short()

    for job in [jobs.submit(run, Purpose(table), locked) for table in "abcdef"]:
        assert job.result(PATIENCE) == "done"


@pytest.fixture
def stalled(app, jobs, monkeypatch):
    """A phone, and its request for a board that would never be worked out."""
    ann, other_tab = Visitor(app).start(), Visitor(app)
    other_tab.client = ann.same_phone_at(app)
    other_tab.table = ann.table
    deduce = mystery_hand.deduction.deduce

    def endlessly(view, effort):
        return jobs.endless() if effort.value == "normal" else deduce(view, effort)

    monkeypatch.setattr(mystery_hand.deduction, "deduce", endlessly)
    monkeypatch.setitem(deduction_cache.WORK, deduction_cache.Effort.NORMAL, inf)
    monkeypatch.setattr(deduction_cache, "slow_work", lambda: slow_work.slow_work(inf))
    return ann, jobs.start(other_tab.board)


def test_deleting_a_table_cancels_its_work(stalled):
    ann, asking = stalled
    ann.post("delete")
    assert asking.result(PATIENCE).status == 404


def test_a_new_entry_cancels_the_work_on_the_log_before_it(stalled):
    ann, asking = stalled
    ann.write("add", text=TURN)
    assert "X-Unchanged" in asking.result(PATIENCE).headers

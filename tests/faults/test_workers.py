"""A client in the places where trainers put it. Each case is a program that must end in silence."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

PROLOGUE = """
import asyncio, gc, multiprocessing, os, pickle, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
from agent_client import AsyncClient, Client
from tests.episodes import SCENARIO, afinish, finish, step

address = sys.argv[1]
client = Client(address)
expected = finish(client.reset(SCENARIO))
shared = AsyncClient(address)

def play(_=None):
    assert finish(client.reset(SCENARIO)) == expected

async def aplay():
    assert await afinish(await shared.reset(SCENARIO)) == expected

def sockets():
    import psutil
    return sum(c.status == "ESTABLISHED" for c in psutil.Process().net_connections("tcp"))
"""


@pytest.fixture
def run(address):
    def run(program):
        # Python 3.12 warns of any fork in a process with threads.
        quiet = ["-W", "ignore:This process:DeprecationWarning"]
        command = [sys.executable, *quiet, "-c", PROLOGUE + textwrap.dedent(program), address]
        done = subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=200
        )
        assert (done.returncode, done.stderr) == (0, "")

    return run


def test_parent_and_children_go_on_after_forks_in_the_middle_of_calls(run):
    run("""
        busy = client.reset(SCENARIO)
        stop = threading.Event()
        def keep_busy():
            while not stop.is_set():
                busy.refresh()
        thread = threading.Thread(target=keep_busy)
        thread.start()
        for number in range(4):
            episode = client.reset(SCENARIO)
            step(episode)
            if (child := os.fork()) == 0:
                busy.refresh()  # The parent's thread may have held its lock.
                assert finish(episode) == expected
                if number % 2:
                    client.close()
                del client, busy, episode
                gc.collect()
                sys.exit()  # A whole exit, which must leave the parent's sockets alone.
            assert os.waitpid(child, 0)[1] == 0
            assert episode.history() == expected
        stop.set()
        thread.join()
        play()
    """)


def test_a_pool_forked_inside_a_running_loop_uses_both_clients(run):
    run("""
        def work(_):
            play()
            asyncio.run(aplay())

        async def main():
            await aplay()
            with multiprocessing.get_context("fork").Pool(2) as pool:
                pool.map(work, range(4))
            await aplay()

        asyncio.run(main())
    """)


def test_a_fresh_process_goes_on_with_a_pickled_client_and_episode(run):
    run("""
        episode = client.reset(SCENARIO)
        step(episode)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            assert pool.apply(finish, (episode,)) == expected
            assert finish(pool.apply(client.reset, (SCENARIO,))) == expected
    """)


def test_one_async_client_serves_many_loops_in_turn_and_at_once(run):
    run("""
        episode = asyncio.run(shared.reset(SCENARIO))
        async def contend():
            await asyncio.gather(episode.refresh(), episode.refresh(), step(episode))
        for _ in range(2):
            asyncio.run(contend())
        assert asyncio.run(afinish(episode)) == expected

        async def crowd():
            await asyncio.gather(*(aplay() for _ in range(5)))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: asyncio.run(crowd()), range(8)))
        assert sockets() == 1  # the sync client's
    """)


def test_a_loop_may_be_paused_cleared_or_abandoned(run):
    run("""
        import uvloop
        for loop in (asyncio.new_event_loop(), uvloop.new_event_loop(), asyncio.new_event_loop()):
            loop.run_until_complete(aplay())
            for task in asyncio.all_tasks(loop):
                task.cancel()
            loop.run_until_complete(asyncio.sleep(0.01))
            loop.run_until_complete(aplay())
            loop.close()
            gc.collect()
        asyncio.new_event_loop().run_until_complete(aplay())
    """)


def test_copies_and_dropped_clients_do_not_pile_up_sockets(run):
    run("""
        saved = pickle.dumps(client.reset(SCENARIO))
        copies = [pickle.loads(saved) for _ in range(50)]
        for copy in copies:
            copy.score()
            Client(address).scenarios()
        gc.collect()
        while sockets() > 2:
            time.sleep(0.02)
    """)

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from tables import assert_true_figures, create, prepare, read, write

WRITERS = 5
ROUNDS = 4
# A writer loses only to another's commit, so this many tries always suffice.
PATIENT = {"commit.max-retries": str(WRITERS * ROUNDS), "commit.max-retry-wait": "50 ms"}


def test_every_commit_of_racing_writers_lands_exactly_once(admin, catalog, name):
    table = create(catalog, name, partition_keys=["city"], options=PATIENT)
    start = Barrier(WRITERS, timeout=120)

    def race(writer):
        own = admin.open().get_table(name)
        rows = [(writer * ROUNDS + turn, f"writer {writer}", f"city{turn % 2}") for turn in range(ROUNDS)]
        for row in rows:
            commit = prepare(own, [row])
            start.wait()
            commit()
        return rows

    with ThreadPoolExecutor(WRITERS) as pool:
        written = [row for rows in pool.map(race, range(WRITERS)) for row in rows]

    assert read(table) == written
    assert catalog.load_snapshot(name).snapshot.id == WRITERS * ROUNDS
    assert_true_figures(catalog, name, ["city0", "city1"])


def test_a_writer_that_outlives_its_table_cannot_commit_to_the_next_of_that_name(catalog, name):
    commit = prepare(create(catalog, name, options={"commit.max-retries": "0"}), [(1, "tea", "Oslo")])
    catalog.drop_table(name)
    table = create(catalog, name)

    with pytest.raises(RuntimeError, match="(?i)commit failed"):
        commit()
    write(table, (2, "rice", "Lima"))
    assert read(table) == [(2, "rice", "Lima")]

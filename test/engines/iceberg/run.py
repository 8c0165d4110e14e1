"""Random tables, through random histories, read through the Iceberg routes and compared with Paimon's Java reader.

Its argument is a seed or a range of seeds. A seed decides the table, its steps and the queries.
"""

import sys
import time
import traceback
from random import Random

import fixed_cases
from designs import random_design
from history import History
from inspection import Inspection
from readers import DuckDB, Polars, PyIceberg, Spark
from stage import Stage
from table import Table
from tally import Tally

DEFAULT_SEEDS = "1-12"


def live(history, inspection):
    """Takes the history's steps, with loads after some of them, and examines each branch at the end."""
    random, main, design = history.random, history.table, history.design
    lags = design.merges and random.random() < 0.4
    if lags:
        history.accept_lag()
    load_chance = random.choice([0, 0.4, 0.7, 1])
    history.write(main)
    if design.keys and random.random() < 0.7:
        history.compact(main, full=True)
    table = main
    for _ in range(random.randint(4, 12)):
        if random.random() < load_chance:
            inspection.glance(table)
        table = history.step()
    if design.oddity and random.random() < (0.2 if design.oddity == "milliseconds" else 0.5):
        history.drop_odd_columns(main)
    # As maintenance would. Without it, most tables that merge would only be refused.
    if design.keys and random.random() < (0.9 if design.merges and not lags else 0.4):
        history.compact(main, full=True)
    for branch in history.branches[1:]:
        inspection.examine(main.on(branch))
    return inspection.examine(main)


def random_history(seed, stage, readers, tally):
    random = Random(seed)
    store = "MinIO" if seed % 4 == 0 else "disk"
    design = random_design(random)
    history = History(random, Table(stage, stage.catalogs[store], f"seed_{seed}"), design, tally)
    # With dice of its own, so that what the server answers does not change the history.
    inspection = Inspection(Random(-seed), history, readers, tally)
    tally.kinds[store, design.kind] += 1
    try:
        tally.outcomes[live(history, inspection)] += 1
    except Exception:
        inspection.problems.append(traceback.format_exc())
    return inspection


def conclude(name, inspection, tally):
    if inspection.problems:
        tally.failed.append(name)
        print(f"\n--- {name} failed", *(f"  {line[:1500]}" for line in inspection.history.story), sep="\n")
        print(*(f"! {problem}" for problem in inspection.problems), sep="\n", flush=True)


def run(stage, seeds):
    stage.prepare()
    readers = [reader(stage) for reader in (PyIceberg, DuckDB, Polars, Spark)]
    tally, uncounted, started = Tally(), Tally(), time.monotonic()
    for store, catalog in stage.catalogs.items():
        for writer in ("pypaimon", "Spark"):
            table = Table(stage, catalog, f"evolved_{writer.lower()}")
            conclude(
                f"{table.name} on {store}",
                fixed_cases.evolved_table(Random(0), table, readers, uncounted, writer),
                tally,
            )
        table = Table(stage, catalog, "large_vector")
        conclude(
            f"{table.name} on {store}",
            fixed_cases.large_vector(Random(0), table, readers, uncounted, store == "disk"),
            tally,
        )
    table = Table(stage, stage.catalogs["disk"], "null_partition")
    conclude(table.name, fixed_cases.null_partition(Random(0), table, readers, uncounted), tally)
    table = Table(stage, stage.catalogs["disk"], "stale")
    conclude(table.name, fixed_cases.stale_rows(Random(0), table, readers, uncounted), tally)

    for done, seed in enumerate(seeds, 1):
        conclude(f"seed {seed}", random_history(seed, stage, readers, tally), tally)
        if done % 25 == 0:
            print(f"{done} of {len(seeds)} histories after {time.monotonic() - started:.0f} s", flush=True)
    tally.failed += [
        f"'{step}' is mostly declined" for step, count in tally.declined.items() if count > 5 + tally.steps[step]
    ]
    tally.report()
    return not tally.failed


def main(seeds=DEFAULT_SEEDS):
    first, _, last = seeds.partition("-")
    stage = Stage()
    try:
        return run(stage, range(int(first), int(last or first) + 1))
    finally:
        stage.stop()


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)

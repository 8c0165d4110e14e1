"""pypaimon against the test server, which lets each commit land and then hides that it did."""

import logging

from lakeward import Lakeward
from tables import assert_true_figures, create, read, write

NAME = "default.orders"

# pypaimon logs each retry with its whole stack.
logging.disable(logging.WARNING)

admin = Lakeward.admin()
catalog = admin.open()
table = create(catalog, NAME, partition_keys=["city"])
rows = []

for action in ("dropReply", "errorAfter", "errorBefore"):
    admin.post("/testing/v1/faults", {"operation": "commitTable", "action": action})
    rows.append((len(rows), action, "Oslo"))
    write(table, rows[-1])

    assert admin.get("/testing/v1/faults") == {"faults": []}
    assert read(table) == rows
    assert catalog.load_snapshot(NAME).snapshot.id == len(rows)
    assert_true_figures(catalog, NAME, ["Oslo"])

"""pypaimon, with a catalog token and nothing about the store."""

from lakeward import Lakeward
from tables import assert_true_figures, create, read, write

TEA, RICE, CORN = (1, "tea", "Oslo"), (2, "café ☕", "Lima"), (3, "corn", "Lima")
NAME = "default.orders"

admin = Lakeward.admin()
catalog = admin.open()
table = create(catalog, NAME, partition_keys=["city"])
writer = admin.create_user("writer")
for access in ("SELECT", "UPDATE"):
    admin.grant(writer, access, NAME)

own = writer.open().get_table(NAME)
write(own, TEA, RICE)
catalog.create_tag(NAME, "first")
write(own, CORN)
assert read(own) == [TEA, RICE, CORN]
assert_true_figures(catalog, NAME, ["Lima", "Oslo"])

# A new branch's figures come from the manifests, and so do the doctor's.
catalog.create_branch(NAME, "fix", "first")
assert_true_figures(catalog, f"{NAME}$branch_fix", ["Lima", "Oslo"])
assert admin.doctor("default", "default") == []

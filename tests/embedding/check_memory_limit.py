"""The memory limit of nested control groups, from a mock of the files that Linux shows."""

import pytest
from check_programs import answers

VERSIONS = {
    1: ("5:cpu:/other\n4:blkio,memory:{}\n0::/\n", "cgroup cgroup rw,blkio,memory", "memory.limit_in_bytes"),
    2: ("1:name=systemd:/other\n0::{}\n", "cgroup2 cgroup2 rw,nsdelegate", "memory.max"),
}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("mounted", ["/", "/docker/1f"])  # a container may see only its own part of the tree
@pytest.mark.parametrize("limited", ["", "slurm", "slurm/job:7", "other"])
def test_the_least_limit_around_the_process(tmp_path, version, mounted, limited):
    groups, kind, file = VERSIONS[version]
    (tmp_path / "cgroup").write_text(groups.format(f"{mounted.rstrip('/')}/slurm/job:7"))
    (tmp_path / "mountinfo").write_text(
        f"27 1 8:1 / / rw - ext4 /dev/sda1 rw\n40 27 0:36 {mounted} {tmp_path}/tree rw shared:9 - {kind}\n"
    )
    for group in "", "slurm", "slurm/job:7", "other":
        (tmp_path / "tree" / group).mkdir()
        (tmp_path / "tree" / group / file).write_text("4096\n" if group == limited else "max\n")
    assert answers("memory-limit", bytes(tmp_path)) == ["inf" if limited == "other" else "4096"]

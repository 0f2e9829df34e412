#include "core/support/machine.hpp"

#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

TEST(CpuQuota, IsTheLeastThatAControlGroupAllows) {
  const TempFolder root;
  for (const char* name : {"proc/self", "sys/fs/cgroup/a/b", "sys/fs/cgroup/cpu/job"})
    create_directories(root / name);
  root.write("proc/self/cgroup", "0::/a/b\n3:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(cpu_quota(root.path()), std::nullopt);
  root.write("sys/fs/cgroup/a/cpu.max", "350000 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 4);
  root.write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 2);
}

}  // namespace
}  // namespace orbital

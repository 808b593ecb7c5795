#include "support/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#ifdef _WIN32
#include "support/windows.hpp"
#elif defined(__EMSCRIPTEN__)
#include <emscripten/heap.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace halma {

#ifdef _WIN32

double available_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) ? static_cast<double>(status.ullAvailPhys) : std::numeric_limits<double>::max();
}

#elif defined(__EMSCRIPTEN__)

double available_memory() { return static_cast<double>(emscripten_get_heap_max()); }

#else

namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

// The rest of the first line that starts with `key`.
std::optional<std::string> line_in(const std::filesystem::path& path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);)
    if (line.starts_with(key)) return line.substr(key.size());
  return {};
}

double limit_in(const std::filesystem::path& path, const std::string& key = "") {
  const std::uint64_t number = std::strtoull(line_in(path, key).value_or("").c_str(), nullptr, 10);
  return number == 0 ? kNoLimit : static_cast<double>(number);
}

// A container or a batch job gets less than the machine has.
double control_group_limit() {
  const std::filesystem::path root = "/sys/fs/cgroup";
  double limit = std::min(limit_in(root / "memory.max"), limit_in(root / "memory/memory.limit_in_bytes"));
  for (std::filesystem::path group = line_in("/proc/self/cgroup", "0::/").value_or(""); group.has_relative_path();
       group = group.parent_path())
    limit = std::min(limit, limit_in(root / group / "memory.max"));
  return limit;
}

double address_space_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kNoLimit;
  return static_cast<double>(limit.rlim_cur);
}

}  // namespace

double available_memory() {
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return std::min(
      {physical, 1024 * limit_in("/proc/meminfo", "MemAvailable:"), control_group_limit(), address_space_limit()});
}

#endif

}  // namespace halma

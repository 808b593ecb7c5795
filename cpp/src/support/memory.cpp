#include "support/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "support/text.hpp"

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

std::vector<std::string> lines_of(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

// The number after `key` on the first line that starts with it.
double limit_in(const std::filesystem::path& path, std::string_view key = "") {
  for (const std::string& line : lines_of(path)) {
    if (!line.starts_with(key)) continue;
    const std::uint64_t number = std::strtoull(line.c_str() + key.size(), nullptr, 10);
    return number == 0 ? kNoLimit : static_cast<double>(number);
  }
  return kNoLimit;
}

bool lists_memory(std::string_view names) { return std::ranges::count(text::split(names, ','), "memory") > 0; }

// The lines are ID:CONTROLLERS:PATH, and version 2 has no controllers.
std::filesystem::path own_control_group(const std::filesystem::path& process, bool is_version_2) {
  for (const std::string& line : lines_of(process / "cgroup")) {
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    if (is_version_2 ? first == second : lists_memory(line.substr(first, second - first)))
      return line.substr(second + 1);
  }
  return {};
}

double address_space_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kNoLimit;
  return static_cast<double>(limit.rlim_cur);
}

}  // namespace

double control_group_limit(const std::filesystem::path& process) {
  double limit = kNoLimit;
  for (const std::string& line : lines_of(process / "mountinfo")) {
    // ID PARENT DEVICE ROOT MOUNT-POINT ... TYPE SOURCE OPTIONS
    const auto fields = text::words(line);
    if (fields.size() < 10) continue;
    const std::string_view type = fields[fields.size() - 3];
    const bool is_version_2 = type == "cgroup2";
    if (!is_version_2 && (type != "cgroup" || !lists_memory(fields.back()))) continue;
    const char* const file = is_version_2 ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = fields[4];
    limit = std::min(limit, limit_in(folder / file));
    for (const auto& group : own_control_group(process, is_version_2).lexically_relative(fields[3]))
      limit = std::min(limit, limit_in((folder /= group) / file));
  }
  return limit;
}

double available_memory() {
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return std::min({physical, 1024 * limit_in("/proc/meminfo", "MemAvailable:"), control_group_limit("/proc/self"),
                   address_space_limit()});
}

#endif

}  // namespace halma

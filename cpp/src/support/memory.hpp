#pragma once

#include <filesystem>

namespace halma {

// The bytes that this process can take without swapping or being killed, as far as the system tells.
double available_memory();

// On Linux, a container or a batch job gets less than the machine has. This is the least limit of a process's control
// group and of those around it, in bytes, or infinity. `process` is its folder in /proc.
double control_group_limit(const std::filesystem::path& process);

}  // namespace halma

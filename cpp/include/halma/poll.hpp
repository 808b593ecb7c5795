#pragma once

#include <chrono>
#include <functional>

namespace halma {

// A long call runs this every few hundredths of a second, on the caller's thread. Throw from it to abandon the call.
using Poll = std::function<void()>;
inline constexpr std::chrono::milliseconds kPollInterval{20};

inline constexpr int kMaxThreads = 256;
inline constexpr int kMaxHashMb = 65536;

}  // namespace halma

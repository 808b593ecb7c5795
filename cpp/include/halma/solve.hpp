#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "halma/poll.hpp"
#include "halma/table.hpp"

namespace halma {

// What solving takes. These are floating-point because most variants overflow any integer.
struct SolveCost {
  double positions = 0;  // with A to move
  double table_bytes = 0;
  double memory_bytes = 0;
  double disk_bytes = 0;  // at the peak, with checkpoints

  // Such as "4.81 billion positions take 4.84 GB of memory and 9.72 GB of disk".
  std::string text() const;
};

// Throws VariantError, with the reason, for a variant that no amount of memory would let us solve.
SolveCost estimate_cost(const Rules& rules);

// The name of a variant's table in a cache folder. Rules that fit the same table give the same name.
std::string table_file_name(const Rules& rules);

enum class SolveStage : std::uint8_t { kWaiting, kResuming, kCounting, kSolving, kSaving, kWriting };

// "waiting", "resuming", "counting", "solving", "saving" or "writing".
std::string_view stage_name(SolveStage stage);

struct SolveProgress {
  SolveStage stage = SolveStage::kCounting;
  // Of this stage. While solving, it is the share of all positions that are decided, so draws keep it below 1.
  double fraction = 0;
  // The distance from the end that the analysis has reached.
  int plies = 0;
};

struct SolveOptions {
  int threads = 1;
  double checkpoint_seconds = 300;
  // Called on the caller's thread, as often as `poll`. Throw from either to stop; the last checkpoint stays.
  std::function<void(const SolveProgress&)> on_progress;
  Poll poll;
};

// Opens the table at `path`. If there is none, it first solves the variant, from the checkpoint beside `path` if there
// is one, or waits for the process that is doing so. Throws VariantError if the variant cannot be solved or does not
// fit in memory, and FileError if the disk is too small or `path` holds something else.
std::shared_ptr<Table> solve(const Rules& rules, const std::filesystem::path& path, const SolveOptions& options = {});

}  // namespace halma

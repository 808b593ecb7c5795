#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "halma/solve.hpp"
#include "solve/codes.hpp"
#include "solve/columns.hpp"
#include "solve/row_solver.hpp"
#include "support/large_buffer.hpp"
#include "table/format.hpp"

namespace halma {

// Retrograde analysis, as a series of passes over the rows. Pass 0 counts every position's moves. Pass N takes back
// the moves into the positions with code N, and what that decides is a new layer. What is never decided is a draw.
class Retrograde {
 public:
  using Clock = std::chrono::steady_clock;

  // The rules have to outlive it. Throws std::bad_alloc.
  Retrograde(const Rules& rules, int threads);

  bool is_done() const { return pass_ > legend_.layers.size(); }
  // Works until it is done, or until the first end of a row after the deadline. If `poll` throws, it is of no more use.
  void advance(Clock::time_point deadline, const Poll& poll);
  // `poll` may call it.
  SolveProgress progress() const;

  // These throw FileError.
  void save_checkpoint(const std::filesystem::path& path, const OnFraction& on_fraction) const;
  void load_checkpoint(const std::filesystem::path& path, const OnFraction& on_fraction);
  void write_table(const std::filesystem::path& path, const OnFraction& on_fraction) const;

 private:
  void continue_pass(Clock::time_point deadline, const Poll& poll);
  void work(RowSolver& solver, Clock::time_point deadline, const std::atomic<bool>& stop);
  void end_pass();
  std::uint8_t* tallies(std::uint32_t row) const;

  Ranking ranking_;
  Columns columns_;
  LargeBuffer memory_;  // the codes, then the tallies
  Codes codes_;
  std::vector<RowSolver> solvers_;

  Legend legend_;
  std::size_t pass_ = 0;
  std::atomic<std::uint32_t> next_row_ = 0;
  // What this pass has met so far: positions with its code, or in pass 0 those in which both armies have arrived.
  std::atomic<std::uint64_t> met_ = 0;
  std::atomic<bool> decided_any_ = false;
};

}  // namespace halma

#include "halma/solve.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <locale>
#include <new>
#include <sstream>
#include <thread>

#include "halma/error.hpp"
#include "solve/retrograde.hpp"
#include "support/memory.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

namespace fs = std::filesystem;

// To about three figures, as in 4.81 billion or 2.42 GB.
std::string rounded(double number, const std::array<const char*, 5>& units) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::setprecision(3);
  double scaled = number;
  for (const char* unit : units) {
    if (scaled < 999.5) {
      text << scaled << unit;
      return text.str();
    }
    scaled /= 1000;
  }
  text << number << units[0];
  return text.str();
}

std::string count_text(double count) { return rounded(count, {"", " thousand", " million", " billion", " trillion"}); }
std::string bytes_text(double bytes) { return rounded(bytes, {" bytes", " kB", " MB", " GB", " TB"}); }

std::string cannot_solve(const Rules& rules, const SolveCost& cost) {
  return "cannot solve " + rules.text() + ": its " + cost.text() + ", but ";
}

void require_memory(const Rules& rules, const SolveCost& cost) {
  const double available = available_memory();
  if (cost.memory_bytes > available)
    throw VariantError(cannot_solve(rules, cost) + bytes_text(available) + " of memory are available");
  if (!Ranking::can_rank(rules)) throw VariantError(cannot_solve(rules, cost) + "no table holds that many");
}

void require_disk(const Rules& rules, const SolveCost& cost, const fs::path& checkpoint) {
  std::error_code error;
  const fs::space_info space = fs::space(checkpoint.parent_path(), error);
  if (error) return;  // then writing will tell
  const std::uintmax_t saved = fs::file_size(checkpoint, error);
  const auto available = static_cast<double>(space.available + (error ? 0 : saved));
  if (cost.disk_bytes > available) {
    throw FileError(cannot_solve(rules, cost) + bytes_text(available) + " are free in " +
                    path_text(checkpoint.parent_path()));
  }
}

void report(const SolveOptions& options, const SolveProgress& progress) {
  if (options.poll) options.poll();
  if (options.on_progress) options.on_progress(progress);
}

void analyse(const Rules& rules, const fs::path& target, const fs::path& checkpoint, const SolveOptions& options) {
  Retrograde analysis(rules, options.threads);
  const auto reporting = [&](SolveStage stage) {
    return [&, stage](double fraction) { report(options, {stage, fraction, analysis.progress().plies}); };
  };
  if (is_there(checkpoint)) analysis.load_checkpoint(checkpoint, reporting(SolveStage::kResuming));
  const auto interval = std::chrono::duration_cast<Retrograde::Clock::duration>(
      std::chrono::duration<double>(std::min(options.checkpoint_seconds, 1e9)));
  while (true) {
    analysis.advance(Retrograde::Clock::now() + interval, [&] { report(options, analysis.progress()); });
    if (analysis.is_done()) break;
    analysis.save_checkpoint(checkpoint, reporting(SolveStage::kSaving));
  }
  analysis.write_table(target, reporting(SolveStage::kWriting));
  discard(checkpoint);
}

void make_table(const Rules& rules, const SolveCost& cost, const fs::path& path, const SolveOptions& options) {
  // Another process may be holding the memory in order to solve this very table.
  if (!is_there(FileLock::path_for(resolved(path)))) require_memory(rules, cost);
  const fs::path target = prepare_target(path);
  FileLock lock(target);
  while (!lock.try_lock()) {
    report(options, {SolveStage::kWaiting, 0, 0});
    std::this_thread::sleep_for(std::chrono::milliseconds(40));
  }
  if (is_there(target)) return;
  const fs::path checkpoint = with_suffix(target, ".checkpoint");
  discard(DraftFile::path_for(target));
  discard(DraftFile::path_for(checkpoint));
  require_memory(rules, cost);
  require_disk(rules, cost, checkpoint);
  try {
    analyse(rules, target, checkpoint, options);
  } catch (const std::bad_alloc&) {
    throw VariantError(cannot_solve(rules, cost) + "the system refused that much memory");
  }
}

}  // namespace

std::string SolveCost::text() const {
  return count_text(positions) + " positions take " + bytes_text(memory_bytes) + " of memory and " +
         bytes_text(disk_bytes) + " of disk";
}

SolveCost estimate_cost(const Rules& rules) {
  if (const auto obstacle = obstacle_to_solving(rules.options()))
    throw VariantError("cannot solve " + rules.text() + ": " + *obstacle);
  const double armies = ways_to_choose(rules.geometry().board().count(), rules.options().pieces);
  const double entries = Ranking::rows_for(rules) * Ranking::columns_for(rules);
  constexpr double kBytesPerArmy =
      2 * sizeof(Placement) + sizeof(Ranking::RowOfArmy);  // the ranking's tables, while they grow
  constexpr double kBufferBytes = 16e6;
  return {
      .positions = armies * Ranking::columns_for(rules),
      .table_bytes = std::ceil(block_file_bytes(entries)),
      .memory_bytes = 2 * entries + kBytesPerArmy * armies + Columns::bytes_for(rules) + kBufferBytes,
      .disk_bytes = std::ceil(block_file_bytes(4 * entries)),  // a checkpoint, and the draft of the next
  };
}

std::string table_file_name(const Rules& rules) { return essential_variant(rules).canonical_text() + ".table"; }

std::string_view stage_name(SolveStage stage) {
  constexpr std::array<std::string_view, 6> kNames{"waiting", "resuming", "counting", "solving", "saving", "writing"};
  return kNames[static_cast<std::size_t>(stage)];
}

std::shared_ptr<Table> solve(const Rules& rules, const fs::path& path, const SolveOptions& options) {
  require_range("threads", options.threads, 1, kMaxThreads);
  if (!(options.checkpoint_seconds > 0)) throw ArgumentError("the time between checkpoints has to be above 0");
  const SolveCost cost = estimate_cost(rules);
  if (!is_there(path)) make_table(rules, cost, path, options);
  auto table = std::make_shared<Table>(path);
  if (!table->fits(rules)) {
    throw FileError(path_text(path) + " already holds a table of " + table->rules().text() + ", not of " +
                    rules.text());
  }
  return table;
}

}  // namespace halma

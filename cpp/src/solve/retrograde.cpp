#include "solve/retrograde.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

constexpr FileKind kSolverCheckpoint{"HALMACKP", 1, "checkpoint"};

// A checkpoint's first fields. The legend so far follows them.
enum CheckpointField : std::uint8_t { kPass, kNextRow, kMet, kDecidedAny, kLegend };

// A thread takes rows with about this many positions at a time.
constexpr std::uint32_t kPositionsAtOnce = 1 << 14;

}  // namespace

Retrograde::Retrograde(const Rules& rules, int threads)
    : ranking_(rules),
      columns_(ranking_),
      memory_(2 * ranking_.entries()),
      codes_(memory_.bytes().first(ranking_.entries()), ranking_),
      legend_{.both_arrived = 0, .layers = {{{Result::kLoss, 0}, 0}, {{Result::kWin, 0}, 0}}} {
  memory_.will_fill(memory_.bytes().size());
  solvers_.reserve(threads);
  for (int i = 0; i < threads; ++i) solvers_.emplace_back(ranking_, columns_);
}

void Retrograde::advance(Clock::time_point deadline, const Poll& poll) {
  do {
    poll();
    continue_pass(deadline, poll);
    if (next_row_ >= ranking_.rows()) end_pass();
  } while (!is_done() && Clock::now() < deadline);
}

SolveProgress Retrograde::progress() const {
  if (pass_ == 0) return {SolveStage::kCounting, std::min(1.0, static_cast<double>(next_row_) / ranking_.rows()), 0};
  std::uint64_t decided = met_;
  for (const Layer& layer : legend_.layers) decided += layer.positions;
  return {SolveStage::kSolving, static_cast<double>(decided) / static_cast<double>(ranking_.positions()),
          legend_.layers[std::min(pass_, legend_.layers.size()) - 1].verdict.plies};
}

void Retrograde::continue_pass(Clock::time_point deadline, const Poll& poll) {
  std::atomic<bool> stop = false;
  Workers(static_cast<int>(solvers_.size()), stop, [&](int index) {
    work(solvers_[index], deadline, stop);
  }).wait(poll);
}

void Retrograde::work(RowSolver& solver, Clock::time_point deadline, const std::atomic<bool>& stop) {
  const std::uint32_t rows_at_once = 1 + kPositionsAtOnce / ranking_.columns();
  WriteBuffer buffer(codes_, static_cast<std::uint8_t>(legend_.layers.size() + 1));
  std::vector<std::uint32_t> found;
  do {
    const std::uint32_t first = next_row_.fetch_add(rows_at_once);
    if (first >= ranking_.rows()) break;
    std::uint64_t met = 0;
    bool decided_any = false;
    for (std::uint32_t row = first; row < std::min(first + rows_at_once, ranking_.rows()); ++row) {
      if (pass_ == 0) {
        met += std::uint64_t{solver.count_moves(row, tallies(row), codes_.row(row))} * ranking_.weight(row);
        continue;
      }
      codes_.find(row, static_cast<std::uint8_t>(pass_), found);
      if (found.empty()) continue;
      met += found.size() * ranking_.weight(row);
      decided_any |= solver.take_back(row, found, legend_.layers[pass_ - 1].verdict.result, tallies(row), buffer);
    }
    if (met != 0) met_ += met;
    if (decided_any) decided_any_ = true;
  } while (!stop && Clock::now() < deadline);
  buffer.flush();
}

void Retrograde::end_pass() {
  (pass_ == 0 ? legend_.both_arrived : legend_.layers[pass_ - 1].positions) = met_;
  if (decided_any_) {
    if (legend_.layers.size() == kMaxLayers) {
      throw VariantError("cannot solve " + ranking_.rules().text() + ": it has more than " +
                         std::to_string(kMaxLayers) + " different wins and losses, which is all that a table holds");
    }
    legend_.layers.push_back({legend_.layers[pass_ - 1].verdict.before_move(), 0});
  }
  ++pass_;
  next_row_ = 0;
  met_ = 0;
  decided_any_ = false;
}

std::uint8_t* Retrograde::tallies(std::uint32_t row) const {
  return &memory_.bytes()[ranking_.entries() + std::uint64_t{row} * ranking_.columns()];
}

void Retrograde::save_checkpoint(const std::filesystem::path& path, const OnFraction& on_fraction) const {
  FileHeader header{essential_variant(ranking_.rules()).canonical_text(),
                    {pass_, next_row_, met_, decided_any_ ? 1U : 0U}};
  for (const std::uint64_t field : legend_.fields()) header.fields.push_back(field);
  write_block_file(path, kSolverCheckpoint, header, memory_.bytes(), on_fraction);
}

void Retrograde::load_checkpoint(const std::filesystem::path& path, const OnFraction& on_fraction) {
  const BlockFile file(path, kSolverCheckpoint);
  if (file.header().variant != essential_variant(ranking_.rules()).canonical_text()) {
    throw FileError(path_text(path) + " is a checkpoint of another variant than " + ranking_.rules().text() +
                    "; delete it, or choose another path");
  }
  const std::span<const std::uint64_t> fields = file.header().fields;
  const auto legend = Legend::from_fields(fields.subspan(std::min<std::size_t>(kLegend, fields.size())));
  if (!legend || fields[kPass] > legend->layers.size() || fields[kNextRow] >= ranking_.rows() ||
      file.payload_size() != memory_.bytes().size())
    file.fail_as_damaged("its header makes no sense");
  file.read_all(memory_.bytes(), on_fraction);
  legend_ = *legend;
  pass_ = fields[kPass];
  next_row_ = static_cast<std::uint32_t>(fields[kNextRow]);
  met_ = fields[kMet];
  decided_any_ = fields[kDecidedAny] != 0;
}

void Retrograde::write_table(const std::filesystem::path& path, const OnFraction& on_fraction) const {
  write_block_file(path, kTableFile, {essential_variant(ranking_.rules()).text(), legend_.fields()},
                   memory_.bytes().first(ranking_.entries()), on_fraction);
}

}  // namespace halma

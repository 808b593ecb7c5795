#include "halma/table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "board/movegen.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "support/random.hpp"
#include "table/format.hpp"
#include "table/ranking.hpp"

namespace halma {
namespace {

Ranking ranking_in(const BlockFile& file, const Rules& rules) {
  if (obstacle_to_solving(rules.options()) || !Ranking::can_rank(rules) ||
      Ranking::rows_for(rules) * Ranking::columns_for(rules) != static_cast<double>(file.payload_size()))
    file.fail_as_damaged("its size is not that of a table of " + rules.text());
  return Ranking(rules);
}

bool adds_up(const Legend& legend, std::uint64_t positions) {
  std::uint64_t losses = 0;
  for (const Layer& layer : legend.layers) {
    if (layer.positions > positions) return false;
    positions -= layer.positions;
    if (layer.verdict.result == Result::kLoss) losses += layer.positions;
  }
  return !legend.layers.empty() && legend.both_arrived <= losses &&
         std::ranges::is_sorted(legend.layers, {}, [](const Layer& layer) { return layer.verdict.plies; });
}

Legend legend_in(const BlockFile& file, const Ranking& ranking) {
  std::optional<Legend> legend = Legend::from_fields(file.header().fields);
  if (!legend || !adds_up(*legend, ranking.positions())) file.fail_as_damaged("its header makes no sense");
  return *std::move(legend);
}

// Uniform over all placements and both seats. It deliberately knows nothing of the ranking.
Position random_position(const Rules& rules, std::uint64_t& state) {
  std::vector<Square> squares = rules.geometry().squares();
  Armies armies{};
  for (int placed = 0; placed < 2 * rules.options().pieces; ++placed) {
    std::swap(squares[scramble(state++) % squares.size()], squares.back());
    armies[placed % 2].add(squares.back());
    squares.pop_back();
  }
  return {rules, armies, static_cast<Seat>(scramble(state++) % 2), 1};
}

}  // namespace

std::string_view result_name(Result result) {
  constexpr std::array<std::string_view, 3> kNames{"loss", "draw", "win"};
  return kNames[static_cast<std::size_t>(result)];
}

struct Table::Contents {
  explicit Contents(const std::filesystem::path& path)
      : file(path, kTableFile),
        rules(file.rules()),
        ranking(ranking_in(file, rules)),
        legend(legend_in(file, ranking)) {}

  BlockFile file;
  Rules rules;
  Ranking ranking;
  Legend legend;
};

Table::Table(const std::filesystem::path& path) : contents_(std::make_unique<const Contents>(path)) {}

Table::~Table() = default;

const std::filesystem::path& Table::path() const { return contents_->file.path(); }

const Rules& Table::rules() const { return contents_->rules; }

Counts Table::counts() const {
  Counts counts;
  for (const auto& [verdict, positions] : contents_->legend.layers) {
    if (verdict.result == Result::kLoss) {
      counts.losses += positions;
    } else {
      (verdict.plies == 0 ? counts.already_won : counts.wins) += positions;
    }
  }
  counts.losses -= contents_->legend.both_arrived;
  counts.already_won += contents_->legend.both_arrived;
  counts.draws = contents_->ranking.positions() - counts.wins - counts.losses - counts.already_won;
  return counts;
}

int Table::longest() const { return contents_->legend.layers.back().verdict.plies; }

bool Table::fits(const Rules& rules) const {
  return essential_options(rules.options()) == essential_options(contents_->rules.options());
}

void Table::require_fit(const Rules& rules) const {
  if (!fits(rules))
    throw ArgumentError(path_text(path()) + " is a table of " + contents_->rules.text() + ", not of " + rules.text());
}

Verdict Table::probe(const Position& position) const {
  require_fit(position.rules());
  const std::size_t code = contents_->file.at(contents_->ranking.index(position));
  if (code > contents_->legend.layers.size()) contents_->file.fail_as_damaged("it holds an unknown verdict");
  return code == 0 ? Verdict{} : contents_->legend.layers[code - 1].verdict;
}

std::vector<JudgedMove> Table::judge_moves(const Position& position) const {
  require_fit(position.rules());
  std::vector<JudgedMove> judged;
  for (const Move move : sorted_by_labels(position.rules().geometry(), position.legal_moves())) {
    Position next = position;
    next.play(move);
    judged.push_back({move, probe(next).before_move()});
  }
  std::ranges::stable_sort(judged, {}, [](const JudgedMove& one) { return -one.verdict.merit(); });
  return judged;
}

void Table::verify(std::uint64_t samples, std::uint64_t seed, const Poll& poll) const {
  const Poll keep_alive = poll ? poll : [] {};
  contents_->file.check_all([&](double /*fraction*/) { keep_alive(); });
  std::uint64_t state = scramble(seed);
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    if (sample % 64 == 0) keep_alive();
    const Position position = random_position(rules(), state);
    const Verdict expected = position.is_over()
                                 ? Verdict{position.has_won(position.turn()) ? Result::kWin : Result::kLoss, 0}
                                 : judge_moves(position).front().verdict;
    if (probe(position) != expected)
      contents_->file.fail_as_damaged("its verdict on " + fen(position) + " does not follow from the moves there");
  }
}

}  // namespace halma

#include "solve/row_solver.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "board/kernel/kernel.hpp"

namespace halma {
namespace {

// A tally is 0 once its position is decided. This bit marks a position whose legal moves are not simply its steps and
// chains, so that a move taken back into it has to be checked.
constexpr unsigned kRestricted = 128;

bool filters_moves(const Rules& rules) {
  return rules.options().own_points || rules.options().lock_goal || rules.options().leave_first;
}

// Nobody arrives, under either way of winning, before a goal is full.
bool has_full_goal(const Rules& rules, const Planes& occupied) {
  return !(rules.goal(0) - occupied).any() || !(rules.goal(1) - occupied).any();
}

std::uint8_t tally_of(int moves, bool restricted) {
  // Armies that have more moves than this have far too many positions.
  if (std::cmp_greater_equal(moves, kRestricted)) throw std::logic_error("a position has too many moves to tally");
  return static_cast<std::uint8_t>(moves + (restricted ? kRestricted : 0));
}

}  // namespace

RowSolver::RowSolver(const Ranking& ranking, const Columns& columns)
    : rules_(ranking.rules()),
      ranking_(ranking),
      columns_(columns),
      pieces_(ranking.pieces()),
      may_survive_(kSquareSlots),
      reindexer_(ranking, columns),
      lifted_(ranking.squares()),
      returns_(kBatch * kRestricted + kMaxMoves),
      owners_(returns_.size()),
      predecessors_(returns_.size()),
      decided_(returns_.size()),
      unchecked_(returns_.size()) {
  if (filters_moves(rules_))
    for (auto& by_end : may_survive_) by_end.fill(1);
}

void RowSolver::enter(std::uint32_t row) {
  const std::vector<Square>& squares = rules_.geometry().squares();
  fixed_ = {};
  for (int i = 0; i < pieces_; ++i) fixed_.add(squares[ranking_.army(row)[i]]);
  for (int slot = 0; const Square square : squares) {
    if (fixed_.has(square)) continue;
    slot_of_[square] = static_cast<std::uint8_t>(slot);
    piece_in_[slot] = {};
    piece_in_[slot++].add(square);
  }
  if (rules_.options().forced_jump && !filters_moves(rules_)) find_forcing_squares();
}

// The rest of an army can block a compulsory hop or lengthen its chain, but never cause one.
void RowSolver::find_forcing_squares() {
  const Geometry& geometry = rules_.geometry();
  forcing_ = {};
  for (const Square from : rules_.home(1) - fixed_) {
    const Planes& alone = piece_in_[slot_of_[from]];
    const bool forcing = !forced_moves({rules_, 1, alone, fixed_, alone | fixed_}).empty();
    if (forcing) forcing_.add(from);
    for (const Square to : geometry.squares()) {
      const bool is_forward_chain =
          plane_of(from) == plane_of(to) && rules_.advance(1, geometry.point(to) - geometry.point(from)) > 0;
      may_survive_[from][to] = forcing && is_forward_chain ? 1 : 0;
    }
  }
}

void RowSolver::place_batch(std::span<const std::uint32_t> columns) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::uint8_t* slots = columns_.slots(columns[i]);
    Planes army;
    for (int piece = 0; piece < pieces_; ++piece) army = army | piece_in_[slots[piece]];
    armies_[i] = army;
    occupied_[i] = army | fixed_;
  }
}

std::uint32_t RowSolver::count_moves(std::uint32_t row, std::uint8_t* tallies, std::uint8_t* codes) {
  enter(row);
  std::uint32_t both_arrived = 0;
  std::array<std::uint32_t, kBatch> columns{};
  for (std::uint32_t first = 0; first < ranking_.columns(); first += kBatch) {
    const std::size_t size = std::min<std::size_t>(kBatch, ranking_.columns() - first);
    std::iota(columns.begin(), columns.end(), first);
    place_batch({columns.data(), size});
    for (std::size_t i = 0; i < size; ++i) {
      if (has_full_goal(rules_, occupied_[i])) {
        if (const Position position(rules_, {fixed_, armies_[i]}, 0, 1); position.is_over()) {
          codes[first + i] = position.has_won(0) ? kWonCode : kLostCode;
          if (position.has_arrived(0) && position.has_arrived(1)) ++both_arrived;
          continue;
        }
      }
      tallies[first + i] = first_tally(i);
    }
  }
  return both_arrived;
}

std::uint8_t RowSolver::first_tally(std::size_t i) const {
  const auto count_unrestricted = [&] { return rules_.kernel().count(rules_.mobility(1), armies_[i], occupied_[i]); };
  if (filters_moves(rules_)) {
    const MoveList legal = generate_moves(view(i));
    return tally_of(legal.size(), legal[0].is_pass() || legal.size() != count_unrestricted());
  }
  if ((armies_[i] & forcing_).any())
    if (const int forced = forced_moves(view(i)).size(); forced > 0) return tally_of(forced, true);
  const int moves = count_unrestricted();
  return tally_of(std::max(moves, 1), moves == 0);
}

bool RowSolver::take_back(std::uint32_t row, std::span<const std::uint32_t> columns, Result result,
                          std::uint8_t* tallies, WriteBuffer& buffer) {
  enter(row);
  reindexer_.enter(row);
  const bool moves_win = result == Result::kLoss;
  bool any = false;
  for (std::size_t first = 0; first < columns.size(); first += kBatch) {
    const auto batch = columns.subspan(first, std::min(kBatch, columns.size() - first));
    const std::size_t returns = list_returns(batch);
    if (moves_win) {
      update_tallies<true>(returns, tallies);
    } else {
      update_tallies<false>(returns, tallies);
    }
    // If B has to pass in a position, that was also the position before.
    for (const std::uint32_t column : batch) {
      unchecked_[unchecked_count_] = {column, Move{}};
      unchecked_count_ += tallies[column] == kRestricted + 1 ? 1 : 0;
    }
    check_moves(moves_win, tallies);
    reindexer_.post({decided_.data(), decided_count_}, buffer);
    any = any || decided_count_ > 0;
  }
  return any;
}

// Fills returns_ and predecessors_, and says how many there are.
std::size_t RowSolver::list_returns(std::span<const std::uint32_t> columns) {
  place_batch(columns);
  auto* const lifted = lifted_.data();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::uint8_t* slots = columns_.slots(columns[i]);
    const std::uint32_t* keys = columns_.lifted(columns[i]);
    for (int piece = 0, pieces = pieces_; piece < pieces; ++piece) lifted[slots[piece]][i] = keys[piece];
  }
  Move* const returns = returns_.data();
  std::uint8_t* const owners = owners_.data();
  std::size_t count = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::memset(owners + count, static_cast<int>(i), kRestricted);
    // A's directions are the opposites of B's, so with them B's pieces retrace every step and chain.
    count += tally_of(rules_.kernel().generate(rules_.mobility(0), armies_[i], occupied_[i], returns + count), false);
  }
  const std::uint32_t* const put_down = columns_.put_down();
  std::uint32_t* const predecessors = predecessors_.data();
  for (std::size_t i = 0; i < count; ++i)
    predecessors[i] = put_down[lifted[slot_of_[returns[i].from]][owners[i]] + slot_of_[returns[i].to]];
  return count;
}

// Whether a move decides its position is a coin toss, so the loop writes always and advances sometimes.
template <bool kMovesWin>
void RowSolver::update_tallies(std::size_t returns, std::uint8_t* tallies) {
  const std::uint32_t* const predecessors = predecessors_.data();
  const Move* const backward = returns_.data();
  const auto* const may_survive = may_survive_.data();
  std::uint32_t* decided = decided_.data();
  UncheckedMove* unchecked = unchecked_.data();
  for (std::size_t i = 0; i < returns; ++i) {
    const std::uint32_t column = predecessors[i];
    const Move move{backward[i].to, backward[i].from};
    const unsigned tally = tallies[column];
    const unsigned is_open = tally - 1 < kRestricted - 1 ? 1 : 0;
    tallies[column] = static_cast<std::uint8_t>(kMovesWin ? tally & (is_open - 1) : tally - is_open);
    *decided = column;
    decided += kMovesWin ? is_open : static_cast<unsigned>(tally == 1);
    *unchecked = {column, move};
    unchecked += (tally / kRestricted) & may_survive[move.from][move.to];
  }
  decided_count_ = static_cast<std::size_t>(decided - decided_.data());
  unchecked_count_ = static_cast<std::size_t>(unchecked - unchecked_.data());
}

void RowSolver::check_moves(bool moves_win, std::uint8_t* tallies) {
  std::array<std::uint32_t, kBatch> columns{};
  for (std::size_t first = 0; first < unchecked_count_; first += kBatch) {
    const std::size_t size = std::min(kBatch, unchecked_count_ - first);
    for (std::size_t i = 0; i < size; ++i) columns[i] = unchecked_[first + i].column;
    place_batch({columns.data(), size});
    for (std::size_t i = 0; i < size; ++i) {
      std::uint8_t& tally = tallies[columns[i]];
      if (tally == 0 || !generate_moves(view(i)).contains(unchecked_[first + i].move)) continue;
      if (!moves_win && --tally != kRestricted) continue;
      tally = 0;
      decided_[decided_count_++] = columns[i];
    }
  }
}

}  // namespace halma

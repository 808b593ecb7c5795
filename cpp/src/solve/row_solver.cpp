#include "solve/row_solver.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/kernel.hpp"

namespace halma {
namespace {

// A tally is 0 once its position is decided. This bit marks a position whose legal moves are not simply its steps and
// chains, so that a move taken back into it has to be checked.
constexpr unsigned kRestricted = 128;
constexpr std::size_t kBatch = 32;

bool filters_moves(const Rules& rules) { return rules.options().lock_goal || rules.options().leave_first; }

// This only saves checks, so it may err toward true.
bool may_survive_restriction(const Rules& rules, Move move) {
  if (filters_moves(rules)) return true;
  const Geometry& geometry = rules.geometry();
  return rules.home(1).has(move.from) && plane_of(move.from) == plane_of(move.to) &&
         rules.advance(1, geometry.point(move.to) - geometry.point(move.from)) > 0;
}

// Nobody arrives, under either way of winning, before a goal is full.
bool has_full_goal(const Rules& rules, const Planes& occupied) {
  return !(rules.goal(0) - occupied).any() || !(rules.goal(1) - occupied).any();
}

}  // namespace

RowSolver::RowSolver(const Ranking& ranking, const Columns& columns)
    : rules_(ranking.rules()),
      ranking_(ranking),
      columns_(columns),
      pieces_(ranking.pieces()),
      may_survive_(kSquareSlots),
      decided_(kBatch * (kMaxMoves + 1)),
      doubts_(decided_.size()) {
  for (const Square from : rules_.geometry().squares())
    for (const Square to : rules_.geometry().squares())
      may_survive_[to][from] = may_survive_restriction(rules_, {from, to}) ? 1 : 0;
}

void RowSolver::enter(std::uint32_t row) {
  const Placement& army = ranking_.army(row);
  fixed_ = {};
  for (int number = 0, passed = 0; number < ranking_.squares(); ++number) {
    const Square square = rules_.geometry().squares()[number];
    if (passed < pieces_ && army[passed] == number) {
      fixed_.add(square);
      ++passed;
      continue;
    }
    const int slot = number - passed;
    slot_of_[square] = static_cast<std::uint8_t>(slot);
    square_in_[slot] = square;
    piece_in_[slot] = {};
    piece_in_[slot].add(square);
    turned_number_[slot] = static_cast<std::uint8_t>(ranking_.turned(number));
  }
  make_aspect(aspects_[0], army, false);
  make_aspect(aspects_[1], army, true);
}

void RowSolver::make_aspect(Aspect& aspect, const Placement& army, bool mirrored) const {
  const auto seen = [&](int turned) {
    return static_cast<std::uint8_t>(mirrored ? ranking_.mirrored(turned) : turned);
  };
  for (int i = 0; i < pieces_; ++i) aspect.squares[i] = seen(ranking_.turned(army[i]));
  std::sort(aspect.squares.begin(), aspect.squares.begin() + std::min(pieces_, kMaxTablePieces));
  const Aspect::Counts squares = aspect.squares;
  for (int slot = 0; slot < ranking_.squares() - pieces_; ++slot) {
    const std::uint8_t number = seen(turned_number_[slot]);
    for (std::size_t i = 0; i < squares.size(); ++i) aspect.precedes[slot][i] = number < squares[i] ? 1 : 0;
  }
}

HALMA_INLINE Planes RowSolver::army_in(std::uint32_t column) const {
  const std::uint8_t* slots = columns_.slots(column);
  Planes army;
  for (int i = 0; i < pieces_; ++i) army = army | piece_in_[slots[i]];
  return army;
}

std::uint32_t RowSolver::count_moves(std::uint32_t row, std::uint8_t* tallies, std::uint8_t* codes) {
  enter(row);
  std::uint32_t both_arrived = 0;
  std::array<Planes, kBatch> armies;
  std::array<Planes, kBatch> occupied;
  for (std::uint32_t first = 0; first < ranking_.columns(); first += kBatch) {
    const std::uint32_t size = std::min<std::uint32_t>(kBatch, ranking_.columns() - first);
    for (std::uint32_t i = 0; i < size; ++i) {
      armies[i] = army_in(first + i);
      occupied[i] = armies[i] | fixed_;
    }
    for (std::uint32_t i = 0; i < size; ++i) {
      if (has_full_goal(rules_, occupied[i])) {
        if (const Position position(rules_, {fixed_, armies[i]}, 0, 1); position.is_over()) {
          codes[first + i] = position.has_won(0) ? kWonCode : kLostCode;
          if (position.has_arrived(0) && position.has_arrived(1)) ++both_arrived;
          continue;
        }
      }
      tallies[first + i] = first_tally(armies[i], occupied[i]);
    }
  }
  return both_arrived;
}

std::uint8_t RowSolver::first_tally(const Planes& army, const Planes& occupied) const {
  const auto tally = [](int moves, bool restricted) {
    // Armies that have more moves than this have far too many positions.
    if (moves >= static_cast<int>(kRestricted)) throw std::logic_error("a position has too many moves to tally");
    return static_cast<std::uint8_t>(moves + (restricted ? kRestricted : 0));
  };
  const auto count_steps_and_chains = [&] { return rules_.kernel().count(rules_.mobility(1), army, occupied); };
  if (filters_moves(rules_)) {
    const MoveList legal = generate_moves(view(army, occupied));
    return tally(legal.size(), legal[0].is_pass() || legal.size() != count_steps_and_chains());
  }
  if (const int forced = forced_moves(view(army, occupied)).size(); forced > 0) return tally(forced, true);
  const int moves = count_steps_and_chains();
  return tally(std::max(moves, 1), moves == 0);
}

bool RowSolver::take_back(std::uint32_t row, std::span<const std::uint32_t> columns, Result result,
                          std::uint8_t* tallies, Outbox& outbox) {
  enter(row);
  bool any = false;
  for (std::size_t first = 0; first < columns.size(); first += kBatch) {
    const auto batch = columns.subspan(first, std::min(kBatch, columns.size() - first));
    if (result == Result::kLoss) {
      take_back_batch<true>(batch, tallies);
    } else {
      take_back_batch<false>(batch, tallies);
    }
    for (std::size_t i = 0; i < decided_count_; ++i) post(decided_[i], outbox);
    any = any || decided_count_ > 0;
  }
  return any;
}

// Whether a move decides its position is a coin toss, so the inner loop writes always and advances sometimes.
template <bool kMovesWin>
void RowSolver::take_back_batch(std::span<const std::uint32_t> columns, std::uint8_t* tallies) {
  std::array<Planes, kBatch> armies;
  std::array<Planes, kBatch> occupied;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    armies[i] = army_in(columns[i]);
    occupied[i] = armies[i] | fixed_;
  }
  std::uint32_t* decided = decided_.data();
  Doubt* doubt = doubts_.data();
  const auto* const may_survive = may_survive_.data();
  std::array<const std::uint32_t*, kSquareSlots> column_after;
  MoveList returns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::uint8_t* slots = columns_.slots(columns[i]);
    for (int piece = 0; piece < pieces_; ++piece)
      column_after[square_in_[slots[piece]]] = columns_.after_moving(columns[i], piece);
    // A's directions are the opposites of B's, so with them B's pieces retrace every step and chain.
    returns.resize(rules_.kernel().generate(rules_.mobility(0), armies[i], occupied[i], returns.begin()));
    for (const Move back : returns) {
      const std::uint32_t before = column_after[back.from][slot_of_[back.to]];
      const unsigned tally = tallies[before];
      const unsigned is_open = tally - 1 < kRestricted - 1 ? 1 : 0;
      tallies[before] = static_cast<std::uint8_t>(kMovesWin ? tally & (is_open - 1) : tally - is_open);
      *decided = before;
      decided += kMovesWin ? is_open : static_cast<unsigned>(tally == 1);
      *doubt = {before, {back.to, back.from}};
      doubt += (tally / kRestricted) & may_survive[back.from][back.to];
    }
    // If B has to pass here, this was also the position before.
    *doubt = {columns[i], Move{}};
    doubt += tallies[columns[i]] == kRestricted + 1 ? 1 : 0;
  }
  decided_count_ = static_cast<std::size_t>(decided - decided_.data());
  settle_doubts({doubts_.data(), doubt}, kMovesWin, tallies);
}

void RowSolver::settle_doubts(std::span<const Doubt> doubts, bool moves_win, std::uint8_t* tallies) {
  for (const auto [column, move] : doubts) {
    if (tallies[column] == 0) continue;
    const Planes army = army_in(column);
    const Planes occupied = army | fixed_;
    if (!generate_moves(view(army, occupied)).contains(move)) continue;
    if (!moves_win && --tallies[column] != kRestricted) continue;
    tallies[column] = 0;
    decided_[decided_count_++] = column;
  }
}

// Ranking::index, for B to move, with all that depends on the row worked out beforehand.
void RowSolver::post(std::uint32_t column, Outbox& outbox) const {
  const std::uint8_t* slots = columns_.slots(column);
  std::uint32_t rank = 0;
  for (int i = 0; i < pieces_; ++i) rank += kChoose[pieces_ - i][turned_number_[slots[i]]];
  const Ranking::RowOfArmy found = ranking_.row_of(rank);
  outbox.add({found.row, column_seen_by_mover(slots, aspects_[found.mirrored])});
  if (ranking_.is_own_mirror_image(found.row)) outbox.add({found.row, column_seen_by_mover(slots, aspects_[1])});
}

HALMA_INLINE std::uint32_t RowSolver::column_seen_by_mover(const std::uint8_t* slots, const Aspect& aspect) const {
  Aspect::Counts free_before = aspect.squares;
  for (int piece = 0; piece < pieces_; ++piece)
    for (std::size_t i = 0; i < free_before.size(); ++i) free_before[i] -= aspect.precedes[slots[piece]][i];
  std::uint32_t column = 0;
  for (int i = 0; i < pieces_; ++i) column += kChoose[i + 1][free_before[i]];
  return column;
}

}  // namespace halma

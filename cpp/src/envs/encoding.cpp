#include "halma/encoding.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>
#include <utility>

#include "halma/error.hpp"
#include "support/range.hpp"
#include "support/simd.hpp"

namespace halma {
namespace {

int corners(const Rules& rules) { return rules.geometry().is_star() ? 6 : 4; }

// The square that takes this one's place when the board is looked at from the next corner clockwise.
Square from_next_corner(const Geometry& geometry, Square square) {
  const auto [x, y] = geometry.point(square);
  const int last = geometry.size() - 1;
  const Point turned = geometry.is_star() ? Point{x + y - last / 2, last - x} : Point{y, last - x};
  return geometry.at(turned).value_or(square);
}

// Counted clockwise from seat A's.
int corner_of(const Rules& rules, Seat seat) {
  int corner = 0;
  for (Square tip = rules.goal_corner(0); tip != rules.goal_corner(seat); ++corner)
    tip = from_next_corner(rules.geometry(), tip);
  return corner;
}

// One for each corner in which some seat sees an army, so that a plane's army heads the same way in every view.
int count_army_planes(const Rules& rules) {
  int spacing = corners(rules);
  for (Seat seat = 0; seat < rules.players(); ++seat) spacing = std::gcd(spacing, corner_of(rules, seat));
  return corners(rules) / spacing;
}

// store(load(index)) for each index below `count`; the last may be repeated. Virtual machines often forbid a load to
// overtake a store whose address is still unknown, so the loads of a group all come first.
template <std::size_t kGroup, typename Load, typename Store>
HALMA_INLINE void scatter(std::size_t count, const Load& load, const Store& store) {
  const auto group = [&]<std::size_t... kOffset>(const auto& index_at, std::index_sequence<kOffset...> /*offsets*/) {
    [&](const auto... loaded) { (store(loaded), ...); }(load(index_at(kOffset))...);
  };
  std::size_t start = 0;
  for (; start + kGroup <= count; start += kGroup)
    group([&](std::size_t offset) { return start + offset; }, std::make_index_sequence<kGroup>());
  if (start < count)
    group([&](std::size_t offset) { return std::min(start + offset, count - 1); }, std::make_index_sequence<kGroup>());
}

// For each piece, how many of the others have a lower square number. It is a sort with no branch to mispredict.
std::array<std::uint8_t, PieceLists::kWidth> ranks(std::span<const Square> army,
                                                   const std::array<std::uint8_t, kSquareSlots>& number_of) {
  std::array<std::uint8_t, PieceLists::kWidth> numbers{};
  std::array<std::uint8_t, PieceLists::kWidth> lower{};
  std::ranges::transform(army, numbers.begin(), [&](Square square) { return number_of[square]; });
  for (const Square square : army) {
    const std::uint8_t number = number_of[square];
    for (int index = 0; index < PieceLists::kWidth; ++index) lower[index] += number < numbers[index] ? 1 : 0;
  }
  return lower;
}

}  // namespace

PieceLists::PieceLists(const Position& position) {
  for (Seat seat = 0; seat < kMaxSeats; ++seat)
    for (const Square square : position.army(seat)) squares_[seat][counts_[seat]++] = square;
}

void PieceLists::follow(Seat mover, Move move, const Position& after) {
  for (Square& square : squares_[mover]) square = square == move.from ? move.to : square;
  if (!after.army(mover).any()) counts_[mover] = 0;
}

bool Choices::contains(std::int64_t action) const {
  if (!std::in_range<Action>(action)) return false;
  // In whole blocks and with no early exit, so that it vectorises and its branches are predictable.
  const auto wanted = static_cast<Action>(action);
  Action matches = 0;
  for (std::size_t start = 0; start < count_; start += kBlock) {
    const Action* const block = &actions_[start];
    const auto left = static_cast<std::int16_t>(count_ - start);
    for (std::int16_t index = 0; index < std::int16_t{kBlock}; ++index)
      matches |= static_cast<Action>((block[index] == wanted ? 1 : 0) & (index < left ? 1 : 0));
  }
  return matches != 0;
}

Action* Choices::refill(std::size_t count) {
  if (count > actions_.size()) actions_.resize((count / kBlock + 1) * kBlock);
  count_ = count;
  return actions_.data();
}

Encoding::Encoding(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {
  if (!rules_) throw ArgumentError("an encoding needs rules");
  const std::vector<Square>& squares = rules_->geometry().squares();
  pieces_ = rules_->options().pieces;
  squares_ = static_cast<int>(squares.size());
  army_planes_ = count_army_planes(*rules_);
  planes_ = army_planes_ + (rules_->options().vacate != 0 ? 2 : 1);
  for (Seat seat = 0; seat < rules_->players(); ++seat) views_.push_back(make_view(seat));
  empty_board_.resize(static_cast<std::size_t>(side()) * side() * planes_);
  for (const Square square : squares) empty_board_[views_[0].cell_of[square] + army_planes_] = 1;
}

Encoding::View Encoding::make_view(Seat seat) const {
  const Geometry& geometry = rules_->geometry();
  const int corner = corner_of(*rules_, seat);
  View view;
  for (int number = 0; number < squares_; ++number) {
    Square square = geometry.squares()[number];
    const Point seen_at = geometry.point(square);
    for (int turn = 0; turn < corner; ++turn) square = from_next_corner(geometry, square);
    view.number_of[square] = static_cast<std::uint8_t>(number);
    view.square_of[number] = square;
    view.cell_of[square] = static_cast<std::uint16_t>((seen_at.y * side() + seen_at.x) * planes_);
  }
  const int all = corners(*rules_);
  for (Seat other = 0; other < rules_->players(); ++other)
    view.plane_of[other] = (corner_of(*rules_, other) - corner + all) % all * army_planes_ / all;
  return view;
}

void Encoding::observe(const Position& position, const PieceLists& lists, Seat seat,
                       std::span<std::int8_t> observation) const {
  const View& view = views_[seat];
  const Options& options = rules_->options();
  const int empty_plane = army_planes_;
  std::memcpy(observation.data(), empty_board_.data(), empty_board_.size());  // GCC makes a slow loop of ranges::copy
  for (Seat owner = 0; owner < options.players; ++owner) {
    std::int8_t* const own = &observation[view.plane_of[owner]];
    std::int8_t* const empty = &observation[empty_plane];
    const std::span<const Square> army = lists.of(owner);
    scatter<5>(
        army.size(), [&](std::size_t index) { return view.cell_of[army[index]]; },
        [&](std::size_t cell) {
          own[cell] = 1;
          empty[cell] = 0;
        });
  }
  // Without vacate this is below 1, so the plane that is not there is never written.
  const int moves_to_vacate = std::min(options.vacate - position.move_number() + 1, squares_);
  for (int number = 0; number < moves_to_vacate; ++number)
    observation[view.cell_of[view.square_of[number]] + empty_plane + 1] = 1;
}

void Encoding::list(const Position& position, const PieceLists& lists, Choices& choices, std::span<bool> mask) const {
  const View& view = views_[position.turn()];
  const std::span<const Square> army = lists.of(position.turn());
  const auto piece_numbers = ranks(army, view.number_of);
  std::array<Action, kSquareSlots> first_action_of;
  scatter<5>(
      army.size(), [&](std::size_t index) { return std::pair(army[index], piece_numbers[index]); },
      [&, squares = squares_](std::pair<Square, std::uint8_t> piece) {
        first_action_of[piece.first] = static_cast<Action>(piece.second * squares);
        choices.pieces[piece.second] = piece.first;
      });
  std::ranges::fill(mask, false);

  const MoveList moves = position.legal_moves();
  Action* const actions = choices.refill(moves.size());
  if (moves.size() == 1 && moves[0].is_pass()) {
    actions[0] = static_cast<Action>(pass());
  } else {
    std::ranges::transform(moves, actions, [&](const Move& move) {
      return static_cast<Action>(first_action_of[move.from] + view.number_of[move.to]);
    });
  }
  if (mask.empty()) return;
  scatter<8>(
      moves.size(), [&](std::size_t index) { return actions[index]; },
      [&](std::size_t action) { mask[action] = true; });
}

Move Encoding::move(const Choices& choices, Seat mover, Action action) const {
  if (action == pass()) return {};
  return {choices.pieces[action / squares_], views_[mover].square_of[action % squares_]};
}

Action Encoding::action(const Position& position, Move move) const {
  if (move.is_pass()) return static_cast<Action>(pass());
  const auto& number_of = views_[position.turn()].number_of;
  int piece = 0;
  for (const Square square : position.army(position.turn())) piece += number_of[square] < number_of[move.from] ? 1 : 0;
  return static_cast<Action>(piece * squares_ + number_of[move.to]);
}

Move Encoding::checked_move(const Game& game, std::int64_t action) const {
  game.require_live();
  require_range("an action", action, 0, pass());
  Choices choices;
  list(game.position(), PieceLists(game.position()), choices);
  const Move meant = move(choices, game.position().turn(), static_cast<Action>(action));
  if (choices.contains(action)) return meant;

  const std::string refused = "action " + std::to_string(action) + " is masked out: ";
  if (action == pass() || !meant.is_pass()) {
    try {
      game.require_legal(meant);
    } catch (const MoveError& error) {
      throw MoveError(refused + error.what());
    }
  }
  throw MoveError(refused + "it sends the piece on " + rules_->geometry().name(meant.from) + " to its own square");
}

std::array<float, kMaxSeats> Encoding::rewards(const Outcome& outcome) const {
  const int players = rules_->players();
  if (players == 1) return {!outcome.winners.empty() ? 1.0F : outcome.reason == Reason::kVacate ? -1.0F : 0.0F};
  const int opponents = players - (rules_->options().teams ? 2 : 1);
  std::array<float, kMaxSeats> rewards{};
  for (Seat seat = 0; seat < players; ++seat) {
    int balance = 0;
    for (const int place : outcome.places) balance += (place > outcome.places[seat]) - (place < outcome.places[seat]);
    rewards[seat] = static_cast<float>(balance) / static_cast<float>(opponents);
  }
  return rewards;
}

}  // namespace halma

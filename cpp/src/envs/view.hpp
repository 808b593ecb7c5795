#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "board/kernel/kernel.hpp"
#include "envs/bit_writers.hpp"
#include "halma/encoding.hpp"

namespace halma {

// Each seat's pieces in the order of their numbers. A walk over bitboards mispredicts several branches for each army,
// which would cost more than writing the observation does.
class PieceLists {
 public:
  // Their squares, as numbered in the seat's own view.
  std::span<const std::uint8_t> of(Seat seat) const { return {&places_[seat][1], counts_[seat]}; }

 private:
  friend class View;
  static constexpr int kPlaces = 32;  // whole vector registers

  std::array<std::uint8_t, kMaxSeats> counts_{};
  // Sorted, after one 0 and before a run of 255s.
  std::array<std::array<std::uint8_t, 1 + kPlaces + 1>, kMaxSeats> places_{};
};

// A position's legal actions.
struct Choices {
  bool only_pass = true;
  alignas(32) std::array<Planes, kMaxPieces> ends;  // otherwise, where each of the mover's pieces may go, by its number
};

// One seat's part of an encoding. What a batch calls for every move is inline, since the calls would take a tenth of
// its time. Positions have to be of the encoding's rules, and arrays of its sizes.
class View {
 public:
  View(const Rules& rules, Seat seat, ActionKind kind, bool forward_only);

  int planes() const { return planes_; }
  StreamLines stream_lines() const { return stream_lines_; }
  int number_of(Square square) const { return number_of_[square]; }
  // A row of actions is one piece's, or one start square's.
  int row_of(std::uint32_t action) const { return static_cast<int>(action * reciprocal_ >> kReciprocalBits); }
  float progress(Move move) const { return static_cast<float>(way_[move.from] - way_[move.to]) / whole_way_; }
  void list_pieces(const Position& position, PieceLists& lists) const;
  void observe(const Position& position, const PieceLists& lists, std::int8_t* observation) const;

  // The rest are for the view of the seat to move.
  // The position has to be live. Either this lists its choices, or it writes the task for Kernel::find_ends that will,
  // and returns true.
  bool list(const Position& position, const PieceLists& lists, Choices& choices, EndsTask& task) const;
  void write_mask(const Choices& choices, const PieceLists& lists, bool* mask) const;
  // In ascending order. Returns their end.
  Action* write_list(const Choices& choices, const PieceLists& lists, Action* actions) const;
  // The action has to be in range, and not the pass. A piece sent to its own square gives from == to.
  Move move(const PieceLists& lists, int action) const;
  // Whether the action is among the choices. If so, this sets its move.
  bool find(const Choices& choices, const PieceLists& lists, std::int64_t action, Move& found) const;
  // One of the choices, with equal chances for a random number.
  Action pick(const Choices& choices, const PieceLists& lists, std::uint64_t random) const;
  // Brings the lists up to date with this seat's move.
  void follow(PieceLists& lists, Move move, const Position& after) const;

 private:
  static constexpr int kReciprocalBits = 32;

  int row_of_piece(const PieceLists& lists, int piece) const { return by_squares_ ? lists.of(seat_)[piece] : piece; }
  void list_restricted(const Position& position, const PieceLists& lists, Choices& choices) const;
  void place_armies(const Position& position, const PieceLists& lists, std::int8_t* observation) const;
  void place_two_armies(const PieceLists& lists, std::int8_t* observation) const;

  MaskWriter mask_writer_;
  std::optional<BoardWriter> board_writer_;
  StreamLines stream_lines_ = best_stream_lines();
  Origins origins_;
  std::array<std::uint8_t, kSquareSlots> number_of_{};  // a square's place in the view, by rank and then by file
  // Where a square's planes start in an observation, by a seat and the square's number in that seat's view.
  std::array<std::array<std::uint16_t, kSquareSlots>, kMaxSeats> cell_of_{};
  std::array<int, kMaxSeats> plane_of_{};         // by seat
  std::array<std::int16_t, kSquareSlots> way_{};  // to the goal's far tip
  float whole_way_ = 0;
  std::vector<std::int8_t> empty_board_;
  const Rules& rules_;
  Seat seat_;
  bool by_squares_;
  int pieces_;
  int squares_;
  int pass_;
  std::int64_t reciprocal_;  // of squares_, and exact for every action
  int army_planes_;
  int planes_;
  bool forward_only_;
  bool restricted_;
  bool two_armies_;  // and no other plane but the empty squares'
};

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

HALMA_INLINE void View::observe(const Position& position, const PieceLists& lists, std::int8_t* observation) const {
  if (board_writer_) {
    board_writer_->write(position, observation);
    return;
  }
  std::memcpy(observation, empty_board_.data(), empty_board_.size());  // GCC makes a slow loop of ranges::copy
  if (two_armies_) {
    place_two_armies(lists, observation);
  } else {
    place_armies(position, lists, observation);
  }
}

// One store for each piece instead of two.
HALMA_INLINE void View::place_two_armies(const PieceLists& lists, std::int8_t* observation) const {
  static constexpr std::array<std::int8_t, 4> kPiece{1, 0, 0, 0};
  const std::size_t pieces = pieces_;
  const auto cells = [&](Seat owner) {
    return [cell_of = cell_of_[owner].data(), army = lists.of(owner).data()](std::size_t index) -> std::size_t {
      return cell_of[army[index]];
    };
  };
  const auto own = cells(seat_);
  const auto other = cells(seat_ ^ 1);
  const std::size_t last = own(pieces - 1);
  // The fourth byte is the first of the next cell. A piece there comes later, and the last piece may have no next cell.
  scatter<9>(pieces - 1, own, [&](std::size_t cell) { std::memcpy(observation + cell, kPiece.data(), 4); });
  std::memcpy(observation + last, kPiece.data(), 3);
  scatter<5>(pieces, other, [&](std::size_t cell) { std::memcpy(observation + cell + 1, kPiece.data(), 2); });
}

HALMA_INLINE bool View::list(const Position& position, const PieceLists& lists, Choices& choices,
                             EndsTask& task) const {
  if (restricted_) {
    list_restricted(position, lists, choices);
    return false;
  }
  task = {&rules_.mobility(seat_), &position.army(seat_), &position.occupied(), &origins_,
          lists.of(seat_),         choices.ends.data(),   &choices.only_pass};
  return true;
}

HALMA_INLINE void View::write_mask(const Choices& choices, const PieceLists& lists, bool* mask) const {
  mask[pass_] = choices.only_pass;
  if (by_squares_ || choices.only_pass) std::fill_n(mask, pass_, false);
  if (choices.only_pass) return;
  if (!by_squares_) {
    mask_writer_.write(std::span(choices.ends).first(pieces_), mask);
    return;
  }
  for (int piece = 0; const std::ptrdiff_t start : lists.of(seat_))
    mask_writer_.write(std::span(choices.ends).subspan(piece++, 1), mask + start * squares_);
}

HALMA_INLINE Move View::move(const PieceLists& lists, int action) const {
  const int row = row_of(action);
  return {origins_.squares[by_squares_ ? row : lists.of(seat_)[row]], origins_.squares[action - row * squares_]};
}

HALMA_INLINE bool View::find(const Choices& choices, const PieceLists& lists, std::int64_t action, Move& found) const {
  if (choices.only_pass) {
    found = {};
    return action == pass_;
  }
  if (action < 0 || action >= pass_) return false;
  found = move(lists, static_cast<int>(action));
  const int row = row_of(static_cast<std::uint32_t>(action));
  const auto army = lists.of(seat_);
  const auto piece = by_squares_ ? std::ranges::find(army, row) - army.begin() : row;
  return piece < pieces_ && choices.ends[piece].has(found.to);
}

HALMA_INLINE void View::follow(PieceLists& lists, Move move, const Position& after) const {
  if (!after.is_playing(seat_) && !after.army(seat_).any()) lists.counts_[seat_] = 0;
  if (move.is_pass()) return;
  // One deletion and one insertion. A loop of this length is vectorised, where a shorter one may be unrolled instead.
  const std::uint8_t leaving = number_of_[move.from];
  const std::uint8_t arriving = number_of_[move.to];
  std::uint8_t* const places = lists.places_[seat_].data();
  std::array<std::uint8_t, PieceLists::kPlaces> moved;
  for (int index = 0; index < PieceLists::kPlaces; ++index) {
    const std::uint8_t left = places[index];
    const std::uint8_t here = places[index + 1];
    const std::uint8_t right = places[index + 2];
    const std::uint8_t kept_left = left < leaving ? left : here;
    const std::uint8_t kept_here = here < leaving ? here : right;
    const std::uint8_t floor = kept_left > arriving ? kept_left : arriving;
    moved[index] = kept_here < floor ? kept_here : floor;
  }
  std::memcpy(places + 1, moved.data(), moved.size());
}

}  // namespace halma

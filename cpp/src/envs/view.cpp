#include "envs/view.hpp"

#include <bit>
#include <numeric>

#include "board/corners.hpp"
#include "board/distances.hpp"
#include "halma/playout.hpp"

namespace halma {
namespace {

// One for each corner in which some seat sees an army, so that a plane's army heads the same way in every view.
int count_army_planes(const Options& options) {
  int spacing = count_corners(options);
  for (Seat seat = 0; seat < options.players; ++seat) spacing = std::gcd(spacing, home_corner(options, seat));
  return count_corners(options) / spacing;
}

Planes steps_on_empty_board(const Rules& rules, Seat seat, Square from) {
  Planes piece;
  piece.add(from);
  MoveList steps;
  steps.resize(rules.kernel().generate(rules.mobility(seat), piece, piece, steps.begin()));
  Planes ends;
  for (const Move step : steps) ends.add(step.to);
  return ends;
}

}  // namespace

View::View(const Rules& rules, Seat seat, ActionKind kind, bool forward_only)
    : mask_writer_(squares_as_seen(rules, seat)),
      rules_(rules),
      seat_(seat),
      by_squares_(kind == ActionKind::kSquares),
      pieces_(rules.options().pieces),
      squares_(rules.geometry().board().count()),
      pass_((by_squares_ ? squares_ : pieces_) * squares_),
      reciprocal_((std::int64_t{1} << kReciprocalBits) / squares_ + 1),
      army_planes_(count_army_planes(rules.options())),
      planes_(army_planes_ + (rules.options().vacate != 0 ? 2 : 1)),
      forward_only_(forward_only),
      restricted_(rules.restricts_moves() || forward_only),
      two_armies_(rules.players() == 2 && planes_ == 3) {
  const Geometry& geometry = rules.geometry();
  for (int number = 0; const Square square : squares_as_seen(rules, seat)) {
    origins_.open_steps[number] = steps_on_empty_board(rules, seat, square);
    number_of_[square] = static_cast<std::uint8_t>(number);
    origins_.squares[number++] = square;
  }
  const Options& options = rules.options();
  const int all = count_corners(options);
  for (Seat other = 0; other < rules.players(); ++other) {
    plane_of_[other] = (home_corner(options, other) - home_corner(options, seat) + all) % all * army_planes_ / all;
    for (int number = 0; const Square square : squares_as_seen(rules, other)) {
      const Point seen_at = geometry.point(geometry.squares()[number_of_[square]]);
      cell_of_[other][number++] = static_cast<std::uint16_t>((seen_at.y * geometry.width() + seen_at.x) * planes_);
    }
  }
  const Distances& distances = rules.distances();
  for (const Square square : geometry.squares())
    way_[square] = static_cast<std::int16_t>(distances.to_tip(seat, square));
  whole_way_ = static_cast<float>(distances.way_to_go(seat, rules.home(seat)));
  empty_board_.resize(static_cast<std::size_t>(geometry.height()) * geometry.width() * planes_);
  for (int number = 0; number < squares_; ++number) empty_board_[cell_of_[seat][number] + army_planes_] = 1;
  if (two_armies_ && use_avx512())
    board_writer_.emplace(seat, std::span(origins_.squares).first(squares_), cell_of_[seat], empty_board_.size());
}

void View::list_pieces(const Position& position, PieceLists& lists) const {
  const std::span places = std::span(lists.places_[seat_]).subspan(1);
  std::ranges::fill(places, std::uint8_t{255});
  std::uint8_t count = 0;
  for (const Square square : position.army(seat_)) places[count++] = number_of_[square];
  std::ranges::sort(places.first(count));
  lists.counts_[seat_] = count;
}

void View::place_armies(const Position& position, const PieceLists& lists, std::int8_t* observation) const {
  std::int8_t* const empty = observation + army_planes_;
  for (Seat owner = 0; owner < rules_.players(); ++owner) {
    std::int8_t* const own = observation + plane_of_[owner];
    const std::span<const std::uint8_t> army = lists.of(owner);
    scatter<5>(
        army.size(), [&](std::size_t index) { return cell_of_[owner][army[index]]; },
        [&](std::size_t cell) {
          own[cell] = 1;
          empty[cell] = 0;
        });
  }
  // Without vacate this is below 1, so the plane that is not there is never written.
  const int moves_to_vacate = std::min(rules_.options().vacate - position.move_number() + 1, squares_);
  for (int number = 0; number < moves_to_vacate; ++number) empty[cell_of_[seat_][number] + 1] = 1;
}

void View::list_restricted(const Position& position, const PieceLists& lists, Choices& choices) const {
  const MoveList moves = forward_only_ ? forward_moves(position) : position.legal_moves();
  choices.only_pass = moves[0].is_pass();
  if (choices.only_pass) return;
  std::array<std::uint8_t, kSquareSlots> piece_on{};
  for (std::uint8_t piece = 0; const std::uint8_t place : lists.of(seat_)) piece_on[origins_.squares[place]] = piece++;
  std::fill_n(choices.ends.begin(), pieces_, Planes{});
  for (const Move legal : moves) choices.ends[piece_on[legal.from]].add(legal.to);
}

Action* View::write_list(const Choices& choices, const PieceLists& lists, Action* actions) const {
  if (choices.only_pass) *actions++ = pass_;
  for (int piece = 0; piece < pieces_ && !choices.only_pass; ++piece) {
    Planes numbers;  // as 256 plain bits, which sorts them
    for (const Square end : choices.ends[piece]) numbers.add(number_of_[end]);
    for (const int number : numbers) *actions++ = row_of_piece(lists, piece) * squares_ + number;
  }
  return actions;
}

Action View::pick(const Choices& choices, const PieceLists& lists, std::uint64_t random) const {
  if (choices.only_pass) return pass_;
  // For each plane of each piece, the moves in the ones before it.
  std::array<int, std::size_t{kMaxPieces} * kPlanes + 1> before;
  const int words = pieces_ * kPlanes;
  const auto bits_of = [&](int word) { return choices.ends[word / kPlanes].bits[word % kPlanes]; };
  before[0] = 0;
  for (int word = 0; word < words; ++word) before[word + 1] = before[word] + count_bits(bits_of(word));
  const auto wanted = static_cast<int>((random >> 32) * before[words] >> 32);
  int word = 0;
  for (int later = 1; later < words; ++later) word += before[later] <= wanted ? 1 : 0;
  std::uint64_t bits = bits_of(word);
  for (int skipped = before[word]; skipped < wanted; ++skipped) bits &= bits - 1;
  const int to = 64 * (word % kPlanes) + std::countr_zero(bits);
  return row_of_piece(lists, word / kPlanes) * squares_ + number_of_[to];
}

}  // namespace halma

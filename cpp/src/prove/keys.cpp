#include "prove/keys.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "halma/symmetry.hpp"

namespace halma::prove {

Keys::Place Keys::place_of(int digit) {
  constexpr int kDigitsInWord = 40;
  Place place{digit / kDigitsInWord, 1};
  for (int lower = 0; lower < digit % kDigitsInWord; ++lower) place.weight *= 3;
  return place;
}

Keys::Keys(const Rules& rules)
    : rules_(rules),
      turn_(place_of(rules.geometry().board().count())),
      attacker_(place_of(rules.geometry().board().count() + 1)),
      has_clock_(rules.options().count_at_limit || rules.options().vacate != 0),
      words_(attacker_.word + (has_clock_ ? 2 : 1)) {
  const Geometry& geometry = rules.geometry();
  const Symmetry& mirror = rules.mirror();
  for (const Square square : geometry.squares()) {
    places_[0][square] = place_of(geometry.index(square));
    places_[1][square] = place_of(geometry.index(mirror(square)));
  }
}

Keys::Pair Keys::of(const Position& position, Seat attacker) const {
  Pair pair{};
  for (int image = 0; image < 2; ++image) {
    const auto add = [&](Place place, std::uint64_t digit) { pair[image][place.word] += digit * place.weight; };
    for (const Seat seat : {0, 1})
      for (const Square square : position.army(seat)) add(places_[image][square], seat + 1);
    add(turn_, position.turn());
    add(attacker_, attacker);
    if (has_clock_) add({words_ - 1, 1}, is_timed(position) ? position.move_number() : rules_.options().vacate);
  }
  return pair;
}

Position Keys::position(const Key& key) const {
  Armies armies{};
  Key left = key;
  for (const Square square : rules_.geometry().squares()) {
    std::uint64_t& digits = left[places_[0][square].word];
    if (digits % 3 != 0) armies[digits % 3 - 1].add(square);
    digits /= 3;
  }
  const std::uint64_t number = has_clock_ ? key[words_ - 1] : 1;
  if (turn(key) > 1 || attacker(key) > 1 || number < 1 || number > kMaxMoveNumber)
    throw FenError("it has no such seat or move number");
  return {rules_, armies, turn(key), static_cast<int>(number)};
}

}  // namespace halma::prove

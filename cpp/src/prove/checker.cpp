#include "prove/checker.hpp"

#include <algorithm>

#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "prove/format.hpp"
#include "support/large_buffer.hpp"

namespace halma::prove {
namespace {

// Whether the game has ended as the seat claims that it will.
bool ends_well(const Position& position, Seat seat, std::uint64_t claim) {
  const std::optional<Result> result = final_result(position, seat);
  return result == Result::kWin || (result == Result::kDraw && claim == kCannotWin);
}

}  // namespace

Checker::Checker(const Rules& rules, std::span<const std::uint64_t> slots, std::uint64_t home_slots, const Poll& poll)
    : keys_(rules), slots_(slots), home_slots_(home_slots), lost_race_(rules, race::LostRace::kUnlimited, poll) {}

// Works out the key after each move, and has its home slot brought from memory.
void Checker::fetch(const Position& position, const Keys::Pair& keys, std::span<const Move> moves) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    auto& [key, home] = fetched_[index];
    keys_.key_after(keys, position, moves[index], key);
    home = keys_.home_slot(key, home_slots_);
    prefetch(&slots_[home * (keys_.words() + 1)]);
  }
}

// One of these replies that leads to a claim which keeps up the given one.
std::optional<Move> Checker::find_reply(const Position& position, const Keys::Pair& keys, std::uint64_t claim,
                                        std::span<const Move> replies) {
  fetch(position, keys, replies);
  for (std::size_t index = 0; index < replies.size(); ++index) {
    const auto& [key, home] = fetched_[index];
    const std::uint64_t next = look_up(keys_, key, home, slots_.size(), [&](std::uint64_t at) { return slots_[at]; });
    if (next == 0) continue;
    if (claim == kCannotWin || (next <= claim - 2 && !may_repeat(position, replies[index]))) return replies[index];
  }
  return std::nullopt;
}

// Whether the seat to move can answer so that the claim, which was made before its opponent's move, still holds.
bool Checker::has_reply(const Position& position, const Keys::Pair& keys, std::uint64_t claim) {
  if (claim < 2) return false;
  MoveList replies = position.legal_moves();
  // A few replies serve for most moves of a position, and each look-up is a trip to memory.
  const auto has_served = [&](Move reply) { return served_.contains(reply); };
  // NOLINTNEXTLINE(modernize-use-ranges): clang 14 cannot compile libstdc++'s subrange
  Move* const fresh = std::partition(replies.begin(), replies.end(), has_served);
  if (find_reply(position, keys, claim, {replies.begin(), fresh})) return true;
  if (const std::optional<Move> reply = find_reply(position, keys, claim, {fresh, replies.end()})) {
    served_.add(*reply);
    return true;
  }
  return std::ranges::any_of(replies, [&](Move reply) {
    Position end = position;
    end.play(reply);
    return ends_well(end, position.turn(), claim);
  });
}

void Checker::check_slot(std::uint64_t number) {
  const std::span slot = slots_.subspan(number * (keys_.words() + 1), keys_.words() + 1);
  const std::uint64_t claim = slot[0];
  if (claim == 0) return;
  Key key{};
  std::ranges::copy(slot.subspan(1), key.begin());
  const Position position = keys_.position(key);
  const Seat claimant = 1 - position.turn();
  const Keys::Pair keys = keys_.of(position, claim == kCannotWin ? position.turn() : claimant);
  if (claim > kCannotWin || keys[0] != key || final_result(position, claimant))
    throw FenError("its entry for " + fen(position) + " makes no sense");

  served_.resize(0);
  const MoveList moves = position.legal_moves();
  for (const Move& move : moves) {
    Position next = position;
    next.play(move);
    Keys::Pair next_keys = keys;
    keys_.play(next_keys, position, move);
    const int served = served_.size();
    if (final_result(next, claimant) ? !ends_well(next, claimant, claim) : !has_reply(next, next_keys, claim)) {
      if (lost_race_.plies(position, static_cast<int>(claim))) return;
      throw FenError("it has no answer to " + move_text(position.rules().geometry(), move) + " in " + fen(position));
    }
    if (served_.size() == served) continue;
    // For speed alone: the new reply will be tried after the other moves too.
    next_keys = keys;
    keys_.play(next_keys, next, served_[served]);
    fetch(position, next_keys, {&move + 1, moves.end()});
  }
}

}  // namespace halma::prove

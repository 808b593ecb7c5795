#include "record/result.hpp"

#include <algorithm>
#include <array>

#include "halma/error.hpp"
#include "record/characters.hpp"
#include "support/range.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

using namespace record;

constexpr const char* kResignation = "resignation";
constexpr const char* kForfeit = "forfeit";
constexpr const char* kAdjudication = "adjudication";

bool is_on_the_board(std::string_view reason) {
  constexpr std::array kReasons{Reason::kGoal, Reason::kVacate, Reason::kRepetition, Reason::kMoveLimit};
  return std::ranges::any_of(kReasons, [&](Reason one) { return reason_name(one) == reason; });
}

template <typename Wanted>
std::vector<Seat> seats_where(const Rules& rules, Wanted wanted) {
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < rules.players(); ++seat)
    if (wanted(seat)) seats.push_back(seat);
  return seats;
}

std::vector<Seat> side_of(const Rules& rules, Seat seat) {
  return seats_where(rules, [&](Seat one) { return one == seat || one == rules.partner(seat); });
}

std::vector<Seat> winners_without(const Position& position, Seat loser) {
  const Rules& rules = position.rules();
  if (rules.options().teams) return rules.players() == 4 ? side_of(rules, (loser + 1) % 4) : std::vector<Seat>{};
  if (!position.is_playing(loser))
    throw ArgumentError(std::string("seat ") + seat_letter(loser) +
                        " has already finished, so it cannot resign or forfeit");
  std::vector<Seat> arrived = seats_where(rules, [&](Seat seat) { return position.has_won(seat); });
  if (!arrived.empty()) return arrived;
  const auto others = seats_where(rules, [&](Seat seat) { return seat != loser && position.army(seat).any(); });
  return others.size() == 1 ? others : std::vector<Seat>{};
}

GameResult adjudication(const Rules& rules, const std::vector<Seat>& named, std::string detail) {
  for (const Seat seat : named) require_range("seat", seat, 0, rules.players() - 1);
  const auto winners = seats_where(rules, [&](Seat seat) { return std::ranges::count(named, seat) > 0; });
  if (!winners.empty() && winners != side_of(rules, winners[0]))
    throw ArgumentError(std::string("a game is won by one ") + (rules.options().teams ? "team" : "seat") +
                        " or by nobody");
  return {winners, kAdjudication, {}, std::move(detail)};
}

// A Termination tag such as "B resigns: why". It has no winners yet, and may lack its seat.
std::optional<GameResult> read_concession(std::string_view termination) {
  GameResult said;
  Cursor at{termination};
  if (at.attempt([&] { return at.take_one(one_of(U"ABCDEFabcdef")) && at.take_all(one_of(U" ")); }))
    said.seat = lower(termination[0]) - 'a';
  if (at.take("resignation") || at.take("resigned") || at.take("resigns") || at.take("resign"))
    said.reason = kResignation;
  else if (at.take("forfeited") || at.take("forfeits") || at.take("forfeit"))
    said.reason = kForfeit;
  if (said.reason.empty() || !(at.rest.empty() || at.take(": ") || at.take(":"))) return {};
  said.detail = at.rest;
  return said;
}

std::vector<Seat> seats_with(const Rules& rules, const std::string& points, std::string_view share) {
  const std::vector<std::string_view> shares = text::split(points, '-');
  return seats_where(rules, [&](Seat seat) { return seat < std::ssize(shares) && shares[seat] == share; });
}

void check_points(const Rules& rules, const std::string& points) {
  const std::vector<std::string_view> shares = text::split(points, '-');
  const auto is_share = [](std::string_view share) { return share == "0" || share == "1" || share == "1/2"; };
  if (std::ssize(shares) == std::max(rules.players(), 2) && std::ranges::all_of(shares, is_share)) return;
  throw FileError("a result is * or each seat's points, such as " +
                  points_text(GameResult{side_of(rules, 0), kAdjudication}, rules) + ", not " + text::quote(points));
}

// For an error message.
std::string told(GameResult result) {
  result.detail.clear();
  return result_text(result);
}

}  // namespace

GameResult concession(const Game& game, std::string_view reason, Seat seat, std::string detail) {
  if (reason != kResignation && reason != kForfeit)
    throw ArgumentError(text::quote(reason) + " is not resignation, forfeit or adjudication");
  game.require_live();
  require_range("seat", seat, 0, game.rules().players() - 1);
  return {winners_without(game.position(), seat), std::string(reason), seat, std::move(detail)};
}

std::optional<GameResult> Record::ending() const {
  const Game& game = tree.main_line();
  return settled(game, game.is_over() ? std::nullopt : result);
}

std::optional<GameResult> settled(const Game& game, const std::optional<GameResult>& declared) {
  std::optional<GameResult> on_board;
  if (const auto outcome = game.outcome()) on_board = {outcome->winners, std::string(reason_name(outcome->reason))};
  if (!declared || is_on_the_board(declared->reason)) return on_board;
  if (on_board)
    throw ArgumentError("the game ended on the board, not by " + text::quote(declared->reason) + ": " +
                        told(*on_board));
  if (declared->reason == kAdjudication) return adjudication(game.rules(), declared->winners, declared->detail);
  GameResult expected = concession(game, declared->reason, declared->seat.value_or(-1), declared->detail);
  if (expected != declared)
    throw ArgumentError("the result names the wrong winners; in this game it is: " + told(expected));
  return expected;
}

std::string result_text(const GameResult& result) {
  std::string cause = is_on_the_board(result.reason) ? result.reason : termination_text(result);
  if (cause == reason_name(Reason::kMoveLimit)) cause = "move limit";
  const bool is_draw = !result.seat && result.reason != reason_name(Reason::kVacate);
  if (result.winners.empty()) return (is_draw ? "draw (" : "no winner (") + cause + ")";
  std::string winners;
  for (const Seat seat : result.winners) winners.append(winners.empty() ? "" : " and ") += seat_letter(seat);
  return winners + (result.winners.size() == 1 ? " wins (" : " win (") + cause + ")";
}

std::string record::points_text(const std::optional<GameResult>& result, const Rules& rules) {
  if (!result) return std::string(kUnfinished);
  if (rules.players() == 1) return result->winners.empty() ? "0-1" : "1-0";
  std::vector<std::string> shares;
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    const bool lost = !result->winners.empty() || result->seat == seat || result->seat == rules.partner(seat);
    const char* otherwise = lost ? "0" : "1/2";
    shares.emplace_back(std::ranges::count(result->winners, seat) > 0 ? "1" : otherwise);
  }
  return text::join(shares, "-");
}

std::string record::termination_text(const GameResult& result) {
  std::string cause = result.reason;
  if (result.seat) cause = seat_letter(*result.seat) + std::string(cause == kForfeit ? " forfeits" : " resigns");
  return result.detail.empty() ? cause : cause + ": " + result.detail;
}

std::optional<GameResult> record::read_result(const Game& game, const std::string& points,
                                              std::string_view termination) {
  const Rules& rules = game.rules();
  const bool has_points = !points.empty() && points != kUnfinished;
  if (has_points) check_points(rules, points);
  const std::optional<GameResult> conceded = read_concession(termination);
  std::string claimed = lower(termination);
  std::ranges::replace(claimed, ' ', '_');
  const auto untrue = [&](const std::string& but) {
    return FileError("the Termination tag says " + text::quote(termination) + ", but " + but);
  };

  std::optional<GameResult> result = settled(game, {});
  if (result) {
    if (conceded || (is_on_the_board(claimed) && claimed != result->reason))
      throw untrue("the moves give: " + told(*result));
    if (!has_points) return result;  // after a *, the last moves were added by hand
  } else if (is_on_the_board(claimed)) {
    throw untrue("the moves stop before the game is over");
  } else if (conceded) {
    const std::vector<Seat> losers = conceded->seat ? std::vector{*conceded->seat} : seats_with(rules, points, "0");
    if (losers.size() != 1) throw FileError("the Termination tag has to name the seat, as in \"B resigns\"");
    result = concession(game, conceded->reason, losers[0], conceded->detail);
  } else if (has_points) {
    if (termination == kAdjudication || termination.starts_with("adjudication: "))
      termination.remove_prefix(std::min(termination.size(), std::string_view("adjudication: ").size()));
    result = adjudication(rules, seats_with(rules, points, "1"), std::string(termination));
  } else if (!claimed.empty() && claimed != "unterminated") {
    throw untrue("the game has no result");
  }
  if (result && !points.empty() && points != points_text(result, rules))
    throw FileError("the result is given as " + points + ", but it has to be " + points_text(result, rules) + ": " +
                    told(*result));
  return result;
}

}  // namespace halma

#include <algorithm>
#include <array>
#include <cmath>

#include "eval/value.hpp"
#include "halma/error.hpp"
#include "halma/review.hpp"
#include "record/commands.hpp"
#include "review/sides.hpp"

namespace halma {
namespace {

using eval::kMove;

// The least severity of each mark, in the order of Mark.
constexpr std::array kLeastSeverity{1.0, 2.0, 4.0};
// The cost that is as bad as the loss of one move.
constexpr double kCostOfMove = 0.08;
// Near the end the expectation turns on a few hundredths of a move, which is less than a search can vouch for.
constexpr int kLeastMarkedLoss = kMove / 2;

// The engine almost never loses a lead of two moves, and people do. Their odds are taken as this root of its own.
constexpr double kFallibility = 3;

double fallible(double expectation, int sides) {
  const double opponents = std::max(1, sides - 1);
  const double own_chance = std::pow(expectation, 1 / kFallibility);
  return own_chance / (own_chance + opponents * std::pow((1 - expectation) / opponents, 1 / kFallibility));
}

int loss_between(const Rules& rules, const Score& best, const Score& played) {
  const int soonest = best.plies_to_end.value_or(0);
  const int instead = played.plies_to_end.value_or(0);
  if (soonest * instead > 0) return kMove * (instead - soonest) / rules.players();
  return best.lead - played.lead;
}

}  // namespace

std::string_view mark_name(Mark mark) {
  constexpr std::array kNames{"inaccuracy", "mistake", "blunder"};
  return kNames[static_cast<int>(mark)];
}

std::string mark_glyph(Mark mark) { return marks_text({record::glyph_of(mark)}); }

Mark parse_mark(std::string_view name) {
  for (const Mark mark : kMarks)
    if (name == mark_name(mark)) return mark;
  throw ArgumentError("a review's mark is inaccuracy, mistake or blunder");
}

double severity(const Judgement& judgement) {
  const double loss = static_cast<double>(std::max(0, judgement.loss)) / kMove;
  // Scores swing widely in a game that is already decided. Such a swing must not outrank the move that decided it.
  return std::max(std::min(loss, std::sqrt(loss * kLeastSeverity.back())), judgement.cost / kCostOfMove);
}

Judgement judge(const Rules& rules, const Score& best, const Score& played, bool is_solved) {
  Judgement judgement{.loss = std::max(0, loss_between(rules, best, played))};
  // Each of many sides has less to lose, so the cost is measured against an even share.
  const int sides = count_sides(rules);
  judgement.cost =
      std::clamp((fallible(best.expectation, sides) - fallible(played.expectation, sides)) * sides / 2, 0.0, 1.0);
  // A lone army always arrives, so only the number of its moves counts. Each that it wastes is a mistake.
  if (sides == 1) judgement.cost = std::min(2 * kCostOfMove * judgement.loss / kMove, 1.0);
  // A proof may show that two moves win, and not how soon.
  if (is_solved && judgement.cost == 0 && !(best.plies_to_end && played.plies_to_end)) judgement.loss = 0;
  if (judgement.loss < kLeastMarkedLoss && !best.plies_to_end && !played.plies_to_end) return judgement;
  const double weighed = severity({is_solved ? 0 : judgement.loss, judgement.cost});
  for (const Mark mark : kMarks)
    if (weighed >= kLeastSeverity[static_cast<int>(mark)]) judgement.mark = mark;
  return judgement;
}

}  // namespace halma

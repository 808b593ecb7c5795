#include "halma/review.hpp"

#include <tuple>

#include "lines.hpp"
#include "shown_tree.hpp"

namespace halma::bindings {
namespace {

// The loss, the cost and the mark.
using JudgementFields = std::tuple<int, double, std::optional<std::string_view>>;
using MoveFields = std::tuple<Seat, int, LineFields, LineFields, JudgementFields>;
using OnMove = py::typing::Callable<void(MoveFields)>;

JudgementFields fields(const Judgement& judgement) {
  return {judgement.loss, judgement.cost, judgement.mark ? std::optional(mark_name(*judgement.mark)) : std::nullopt};
}

MoveFields fields(const Rules& rules, const ReviewedMove& one) {
  return {one.seat, one.move_number, line_fields(rules, one.played), line_fields(rules, one.best),
          fields(one.judgement)};
}

Score to_score(const ScoreFields& score) { return {get<0>(score), get<1>(score), get<2>(score)}; }

Line to_line(const Rules& rules, const LineFields& fields) {
  Line line{to_score(fields.first), {}};
  for (const int code : fields.second) line.pv.push_back(decode(rules.geometry(), code));
  return line;
}

void annotate(ShownTree& shown, const std::vector<MoveFields>& moves) {
  const Rules& rules = shown.tree().rules();
  std::vector<ReviewedMove> review;
  for (const auto& [seat, number, played, best, judgement] : moves) {
    const auto& [loss, cost, mark] = judgement;
    review.push_back({seat,
                      number,
                      to_line(rules, played),
                      to_line(rules, best),
                      {loss, cost, mark ? std::optional(parse_mark(*mark)) : std::nullopt}});
  }
  shown.notes().annotate(review);
}

std::vector<MoveFields> stored_review(const ShownTree& shown) {
  std::vector<MoveFields> moves;
  for (const ReviewedMove& one : shown.tree().review()) moves.push_back(fields(shown.tree().rules(), one));
  return moves;
}

// The game is a copy, so that other threads and the callback may use theirs meanwhile.
void review_game(Game game,  // NOLINT(performance-unnecessary-value-param)
                 Engine& engine, std::optional<double> seconds, std::optional<int> depth,
                 std::optional<std::uint64_t> nodes, bool is_solved, const OnMove& on_move) {
  const auto report = [&](const ReviewedMove& one) { call_back(on_move, fields(game.rules(), one)); };
  const WithoutGil released;
  review(game, engine, {seconds, depth, nodes, report, check_signals, is_solved});
}

// Each move is its seat, the lead of its best line, and its loss.
std::optional<std::tuple<double, double, int>> performance_fields(const Rules& rules,
                                                                  const std::vector<std::tuple<Seat, int, int>>& fields,
                                                                  Seat seat) {
  std::vector<ReviewedMove> moves;
  moves.reserve(fields.size());
  for (const auto& [mover, lead, loss] : fields) moves.push_back({mover, 1, {}, {{lead, {}}, {}}, {loss}});
  const std::optional<Performance> found = performance(rules, moves, seat);
  if (!found) return {};
  return std::tuple(found->error_rate, found->accuracy, found->level);
}

}  // namespace

void bind_review(py::module_& module) {
  module.def("review", review_game);
  module.def("annotate", annotate);
  module.def("stored_review", stored_review);
  module.def("judge", [](const Rules& rules, const ScoreFields& best, const ScoreFields& played) {
    return fields(judge(rules, to_score(best), to_score(played)));
  });
  module.def("severity", [](int loss, double cost) { return severity({loss, cost}); });
  module.def("performance", performance_fields);
}

}  // namespace halma::bindings

#include "halma/review.hpp"

#include <tuple>

#include "bindings.hpp"

namespace halma::bindings {
namespace {

// The lead, the plies to the end and the expectation.
using ScoreFields = std::tuple<int, std::optional<int>, double>;
using LineFields = std::pair<ScoreFields, std::vector<int>>;
// The loss, the cost and the mark.
using JudgementFields = std::tuple<int, double, std::optional<std::string_view>>;
using OnMove = py::typing::Callable<void(Seat, int, LineFields, LineFields, JudgementFields)>;

LineFields fields(const Game& game, const Line& line) {
  return {{line.score.lead, line.score.plies_to_end, line.score.expectation},
          encode_all(game.rules().geometry(), line.pv)};
}

JudgementFields fields(const Judgement& judgement) {
  return {judgement.loss, judgement.cost, judgement.mark ? std::optional(mark_name(*judgement.mark)) : std::nullopt};
}

// The game is a copy, so that other threads and the callback may use theirs meanwhile.
void review_game(Game game,  // NOLINT(performance-unnecessary-value-param)
                 Engine& engine, std::optional<double> seconds, std::optional<int> depth,
                 std::optional<std::uint64_t> nodes, bool is_solved, const OnMove& on_move) {
  const auto report = [&](const ReviewedMove& one) {
    call_back(on_move, one.seat, one.move_number, fields(game, one.played), fields(game, one.best),
              fields(one.judgement));
  };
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
  module.def("judge", [](const Rules& rules, const ScoreFields& best, const ScoreFields& played) {
    const auto score = [](const ScoreFields& one) { return Score{get<0>(one), get<1>(one), get<2>(one)}; };
    return fields(judge(rules, score(best), score(played)));
  });
  module.def("severity", [](int loss, double cost) { return severity({loss, cost}); });
  module.def("performance", performance_fields);
}

}  // namespace halma::bindings

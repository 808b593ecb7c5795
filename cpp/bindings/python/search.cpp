#include <pybind11/numpy.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>

#include "eval/expectation.hpp"
#include "halma/book.hpp"
#include "halma/engine.hpp"
#include "halma/prove.hpp"
#include "lines.hpp"
#include "search/bench.hpp"
#include "search/timeman.hpp"

namespace halma::bindings {
namespace {

using StopFlag = std::atomic<bool>;
using PlainClock = std::tuple<double, double, std::optional<int>, double>;
using PlainResult = std::tuple<std::vector<LineFields>, int, std::uint64_t, double>;

PlainResult plain(const Game& game, const SearchResult& result) {
  std::vector<LineFields> lines;
  lines.reserve(result.lines.size());
  for (const Line& line : result.lines) lines.push_back(line_fields(game.rules(), line));
  return {lines, result.depth, result.nodes, result.seconds};
}

double opening_expectation(double moves_ahead) {
  static const Game kStart;
  static const eval::Tables kTables(kStart.shared_rules(), nullptr);
  eval::Evaluator evaluator(kTables, kStart.position());
  const auto lead = static_cast<int>(std::fmax(-1e6, std::fmin(100 * moves_ahead, 1e6)));
  return eval::expectation(evaluator, kStart.position(), lead);
}

Clock to_clock(const PlainClock& clock) {
  const auto& [left, increment, moves_to_go, overhead] = clock;
  return {left, increment, moves_to_go, overhead};
}

double most_seconds(const Game& game, const PlainClock& clock) {
  SearchRequest request;
  request.clock = to_clock(clock);
  StopFlag stop;
  search::TimeManager time(request, stop);
  time.allot(game.position(), game.rules().distances());
  return time.most_seconds().value_or(0);
}

std::vector<std::tuple<std::string_view, int, std::string_view>> bench_positions() {
  std::vector<std::tuple<std::string_view, int, std::string_view>> positions;
  positions.reserve(search::kBenchPositions.size());
  for (const auto& [variant, depth, fen] : search::kBenchPositions) positions.emplace_back(variant, depth, fen);
  return positions;
}

py::array_t<double> evaluate_moves(const Engine& engine, const Game& game,
                                   const std::optional<std::vector<int>>& codes) {
  const MoveList legal = codes ? MoveList() : listed_moves(game);
  std::vector<Move> moves(legal.begin(), legal.end());
  for (const int code : codes.value_or(std::vector<int>())) {
    moves.push_back(decode(geometry_of(game), code));
    game.require_legal(moves.back());
  }
  const std::vector<int> leads = engine.evaluate_moves(game, moves);
  py::array_t<double> array(std::ssize(leads));
  std::ranges::transform(leads, array.mutable_data(), [](int lead) { return lead / 100.0; });
  return array;
}

// No other thread may have the game, and nor may the callback.
PlainResult run_search(Engine& engine, const Game& game, std::optional<double> seconds, std::optional<int> depth,
                       std::optional<std::uint64_t> nodes, const std::optional<PlainClock>& clock, int lines,
                       const std::vector<int>& moves, const StopFlag& stop,
                       const std::optional<py::typing::Callable<void(PlainResult)>>& on_progress) {
  SearchRequest request;
  request.seconds = seconds;
  request.depth = depth;
  request.nodes = nodes;
  if (clock) request.clock = to_clock(*clock);
  request.stop = &stop;
  request.lines = lines;
  for (const int code : moves) request.moves.push_back(decode(game.rules().geometry(), code));
  if (on_progress)
    request.on_progress = [&](const SearchResult& result) { call_back(*on_progress, plain(game, result)); };
  request.poll = check_signals;
  const WithoutGil released;
  return plain(game, engine.search(game, request));
}

}  // namespace

void bind_search(const py::module_& module) {
  module.attr("BENCH_HASH_MB") = search::kBenchHashMb;
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("MAX_HASH_MB") = kMaxHashMb;
  module.attr("MAX_LEVEL") = kMaxLevel;
  module.attr("MAX_MOVES") = kMaxMoves;
  py::class_<StopFlag>(module, "StopFlag").def(py::init()).def("set", [](StopFlag& stop) { stop = true; });
  py::class_<Engine>(module, "Engine")
      .def(py::init([](int threads, int hash_mb, int level, std::uint64_t seed, bool learned, const py::bytes& weights,
                       const std::optional<std::shared_ptr<Table>>& table,
                       const std::optional<std::shared_ptr<Proof>>& proof,
                       const std::optional<std::shared_ptr<Book>>& book, int variety) {
        return std::make_unique<Engine>(EngineOptions{threads, hash_mb, level, seed, learned, weights,
                                                      table.value_or(nullptr), judge_of(proof.value_or(nullptr)),
                                                      book.value_or(nullptr), variety});
      }))
      .def("search", run_search)
      .def("move",
           [](Engine& engine, const Game& game, std::uint64_t nodes, std::uint64_t seed) {
             SearchRequest request;
             request.nodes = nodes, request.seed = seed, request.poll = check_signals;
             const WithoutGil released;
             return encode(game.rules().geometry(), engine.search(game, request).move());
           })
      .def_static("bench_positions", bench_positions)
      .def_static("most_seconds", most_seconds)
      .def("evaluate", [](const Engine& engine, const Game& game) { return score_fields(engine.evaluate(game)); })
      .def("evaluate_moves", evaluate_moves)
      .def_static("opening_expectation", opening_expectation)
      .def("stop", &Engine::stop)
      .def("reset", &Engine::reset);
}

}  // namespace halma::bindings

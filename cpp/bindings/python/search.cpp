#include <cmath>
#include <tuple>

#include "bindings.hpp"
#include "eval/expectation.hpp"
#include "halma/engine.hpp"

namespace halma::bindings {
namespace {

using PlainScore = std::tuple<int, std::optional<int>, double>;
using PlainLine = std::tuple<PlainScore, std::vector<int>>;
using PlainResult = std::tuple<std::vector<PlainLine>, int, std::uint64_t, double>;

PlainScore plain(const Score& score) { return {score.lead, score.plies_to_end, score.expectation}; }

PlainResult plain(const Game& game, const SearchResult& result) {
  std::vector<PlainLine> lines;
  lines.reserve(result.lines.size());
  for (const Line& line : result.lines)
    lines.emplace_back(plain(line.score), encode_all(game.rules().geometry(), line.pv));
  return {lines, result.depth, result.nodes, result.seconds};
}

double opening_expectation(double moves_ahead) {
  static const Game kStart;
  return eval::expectation(kStart.position(), static_cast<int>(std::fmax(-1e6, std::fmin(100 * moves_ahead, 1e6))));
}

// The game is a copy, so that other threads and the callback may use theirs meanwhile.
PlainResult search(Engine& engine, Game game,  // NOLINT(performance-unnecessary-value-param)
                   std::optional<double> seconds, std::optional<int> depth, std::optional<std::uint64_t> nodes,
                   int lines, const std::vector<int>& moves,
                   const std::optional<py::typing::Callable<void(PlainResult)>>& on_progress) {
  SearchRequest request;
  request.seconds = seconds;
  request.depth = depth;
  request.nodes = nodes;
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
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("MAX_HASH_MB") = kMaxHashMb;
  module.attr("MAX_LEVEL") = kMaxLevel;
  module.attr("MAX_MOVES") = kMaxMoves;
  py::class_<Engine>(module, "Engine")
      .def(py::init([](int threads, int hash_mb, int level, std::uint64_t seed, bool learned, const py::bytes& weights,
                       const std::optional<std::shared_ptr<Table>>& table) {
        return std::make_unique<Engine>(
            EngineOptions{threads, hash_mb, level, seed, learned, weights, table.value_or(nullptr)});
      }))
      .def("search", search)
      .def("evaluate", [](const Engine& engine, const Game& game) { return plain(engine.evaluate(game)); })
      .def_static("opening_expectation", opening_expectation)
      .def("stop", &Engine::stop)
      .def("reset", &Engine::reset);
}

}  // namespace halma::bindings

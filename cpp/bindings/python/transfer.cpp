#include "halma/transfer.hpp"

#include <utility>

#include "bindings.hpp"
#include "halma/notation.hpp"

namespace halma::bindings {
namespace {

// The moves and the lower bound.
using Answer = std::pair<std::vector<int>, int>;

// Starts from the game's first position. Any moves played in the game are the known line.
Answer find_transfer(const Game& game, int mode, double seconds, int memory_mb, int threads, std::uint64_t seed,
                     int target, const py::typing::Callable<void(Answer)>& on_progress) {
  const Position position = game.position_at(0);
  const auto answer = [&](const Transfer& found) {
    return Answer(encode_all(position.rules().geometry(), found.moves), found.lower_bound);
  };
  TransferOptions options{static_cast<TransferMode>(mode), seconds, memory_mb, threads, seed, target};
  if (!game.moves().empty()) options.known = game.moves();
  options.on_progress = [&](const Transfer& found) { call_back(on_progress, answer(found)); };
  options.poll = check_signals;
  const WithoutGil released;
  return answer(shortest_transfer(position, options));
}

}  // namespace

void bind_transfer(py::module_& module) {
  module.def("solitaire_variant", [](const Rules& rules) { return solitaire_variant(rules).text(); });
  module.def("solitaire_fen", [](const Game& game) { return fen(solitaire(game.position()).position()); });
  module.def("transfer", find_transfer);
}

}  // namespace halma::bindings

#include "halma/prove.hpp"

#include <tuple>

#include "bindings.hpp"
#include "halma/notation.hpp"
#include "support/files.hpp"

namespace halma::bindings {
namespace {

// The result, the plies, and whether those are exact.
using PlainVerdict = std::tuple<std::string_view, int, bool>;

PlainVerdict plain(Proved proved) {
  return {result_name(proved.verdict.result), proved.verdict.plies, proved.is_exact};
}

// Only a game that has ended, or does on the next move, cannot be any shorter.
PlainVerdict plain(Verdict verdict) { return plain(Proved{verdict, verdict.plies <= 1}); }

template <typename Found>
std::optional<PlainVerdict> plain(const std::optional<Found>& found) {
  return found ? std::optional(plain(*found)) : std::nullopt;
}

std::vector<std::pair<int, PlainVerdict>> verdicts(const Proof& proof, const Game& game) {
  std::vector<std::pair<int, PlainVerdict>> known;
  for (const auto& [move, bounds] : proof.judge_moves(game.position()))
    if (const auto verdict = plain(bounds.verdict()); verdict && !game.is_over())
      known.emplace_back(encode(game.rules().geometry(), move), *verdict);
  return known;
}

PlainVerdict check(const Proof& proof, int threads, const py::object& on_fraction) {
  const bool reports = !on_fraction.is_none();
  const WithoutGil released;
  return plain(proof.check(threads, [&](double fraction) {
    check_signals();
    if (reports) call_back(on_fraction, fraction);
  }));
}

// The game is a copy, so that other threads and the callback may use theirs meanwhile.
std::optional<PlainVerdict> run_prover(Game game,  // NOLINT(performance-unnecessary-value-param)
                                       std::optional<double> seconds, int memory_mb, int threads,
                                       const std::optional<py::bytes>& path, double checkpoint_seconds,
                                       const py::bytes& weights, const py::object& on_progress) {
  ProveOptions options{seconds, memory_mb, threads, {}, checkpoint_seconds, weights, {}, check_signals};
  if (path) options.path = utf8_path(std::string(*path));
  if (!on_progress.is_none()) {
    options.on_progress = [&](const ProveProgress& now) {
      call_back(on_progress, stage_name(now.stage), result_name(now.likely), now.nodes, now.stored, now.memory,
                now.seconds);
    };
  }
  const WithoutGil released;
  return plain(prove_game(game, options));
}

}  // namespace

void bind_prove(py::module_& module) {
  module.attr("LEAST_PROOF_MB") = kLeastProofMb;
  py::class_<Proof, std::shared_ptr<Proof>>(module, "Proof")
      .def(py::init([](const py::bytes& path) { return std::make_shared<Proof>(utf8_path(std::string(path))); }))
      .def_property_readonly("variant", [](const Proof& proof) { return proof.root().rules().text(); })
      .def_property_readonly("fen", [](const Proof& proof) { return fen(proof.root()); })
      .def_property_readonly("positions", &Proof::positions)
      .def("probe", [](const Proof& proof, const Game& game) { return plain(proof.probe(game.position()).verdict()); })
      .def("verdicts", verdicts)
      .def("check", check);
  module.def("prove", run_prover);
}

}  // namespace halma::bindings

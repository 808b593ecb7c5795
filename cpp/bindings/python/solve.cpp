#include "halma/solve.hpp"

#include <memory>
#include <optional>
#include <tuple>

#include "bindings.hpp"
#include "halma/game.hpp"
#include "support/files.hpp"

namespace halma::bindings {
namespace {

using VerdictFields = std::pair<std::string_view, std::optional<int>>;

VerdictFields fields_of(Verdict verdict) {
  return {result_name(verdict.result), verdict.result == Result::kDraw ? std::nullopt : std::optional(verdict.plies)};
}

std::vector<std::pair<int, VerdictFields>> judge_moves(const Table& table, const Game& game) {
  std::vector<std::pair<int, VerdictFields>> judged;
  for (const auto& [move, verdict] : table.judge_moves(game.position()))
    if (!game.is_over()) judged.emplace_back(encode(game.rules().geometry(), move), fields_of(verdict));
  return judged;
}

void bind_table(const py::module_& module) {
  py::class_<Table, std::shared_ptr<Table>>(module, "Table")
      .def(py::init([](const py::bytes& path) { return std::make_shared<Table>(utf8_path(std::string(path))); }))
      .def_property_readonly("variant", [](const Table& table) { return table.rules().text(); })
      .def_property_readonly("longest", &Table::longest)
      .def("counts",
           [](const Table& table) {
             const Counts counts = table.counts();
             return std::tuple(counts.wins, counts.losses, counts.draws, counts.already_won);
           })
      .def("fits", &Table::fits)
      .def("probe", [](const Table& table, const Game& game) { return fields_of(table.probe(game.position())); })
      .def("judge_moves", judge_moves)
      .def("verify", [](const Table& table, std::uint64_t samples, std::uint64_t seed) {
        const WithoutGil released;
        table.verify(samples, seed, check_signals);
      });
}

std::shared_ptr<Table> solve_without_gil(const Rules& rules, const py::bytes& path, int threads,
                                         double checkpoint_seconds, const py::object& on_progress) {
  SolveOptions options{threads, checkpoint_seconds, {}, check_signals};
  if (!on_progress.is_none()) {
    options.on_progress = [&](const SolveProgress& progress) {
      call_back(on_progress, stage_name(progress.stage), progress.fraction, progress.plies);
    };
  }
  const std::filesystem::path target = utf8_path(std::string(path));
  const WithoutGil released;
  return solve(rules, target, options);
}

}  // namespace

void bind_solve(py::module_& module) {
  module.attr("CHECKPOINT_SECONDS") = SolveOptions{}.checkpoint_seconds;
  bind_table(module);
  py::class_<FileLock>(module, "FileLock", "Held from a successful try_lock until the object goes away.")
      .def(py::init([](const py::bytes& path) { return std::make_unique<FileLock>(utf8_path(std::string(path))); }))
      .def("try_lock", &FileLock::try_lock);
  module.def("solve", solve_without_gil);
  module.def("table_file_name", table_file_name);
  module.def("solve_cost", [](const Rules& rules) {
    const SolveCost cost = estimate_cost(rules);
    return std::tuple(cost.positions, cost.table_bytes, cost.memory_bytes, cost.disk_bytes, cost.text());
  });
}

}  // namespace halma::bindings

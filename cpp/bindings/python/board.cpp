#include <map>
#include <memory>
#include <tuple>

#include "bindings.hpp"
#include "board/presets.hpp"
#include "halma/arrays.hpp"
#include "halma/error.hpp"
#include "halma/game.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "halma/picking.hpp"
#include "halma/playout.hpp"
#include "halma/rules_cache.hpp"
#include "move.hpp"
#include "support/text.hpp"

namespace halma::bindings {
namespace {

using OnShareDone = std::optional<py::typing::Callable<void(double)>>;

Seat checked_seat(const Rules& rules, Seat seat) {
  if (seat < 0 || seat >= rules.players()) throw ArgumentError("there is no such seat");
  return seat;
}

// Nothing once options have changed the preset.
auto of_preset(std::string_view Preset::* words) {
  return [words](const Rules& rules) {
    const Preset& preset = find_preset(rules.variant().preset);
    return preset.options == rules.options() ? std::optional(preset.*words) : std::nullopt;
  };
}

void bind_rules(py::module_& module) {
  const auto option = [](auto member) { return [member](const Rules& rules) { return rules.options().*member; }; };
  py::class_<Rules, std::shared_ptr<Rules>>(module, "Rules")
      .def(py::init<std::string_view>())
      .def_property_readonly("text", &Rules::text)
      .def_property_readonly("canonical_text", [](const Rules& rules) { return rules.variant().canonical_text(); })
      .def_property_readonly("kernel", &Rules::kernel_name)
      .def_property_readonly("players", &Rules::players)
      .def_property_readonly("width", [](const Rules& rules) { return rules.geometry().width(); })
      .def_property_readonly("height", [](const Rules& rules) { return rules.geometry().height(); })
      .def_property_readonly("star", option(&Options::star))
      .def_property_readonly("first", option(&Options::first))
      .def_property_readonly("teams", option(&Options::teams))
      .def_property_readonly("title", of_preset(&Preset::title))
      .def_property_readonly("summary", of_preset(&Preset::summary))
      .def("for_match", [](const Rules& rules) { return rules.for_match().text(); })
      .def("options", [](const Rules& rules) { return option_values(rules.options()); })
      .def("fen_of_pieces", [](const Rules& rules, const std::vector<std::vector<std::string>>& pieces, Seat turn,
                               int move_number) { return fen(parse_pieces(rules, pieces, turn, move_number)); })
      .def("fen_of_cells",
           [](const Rules& rules, const py::bytes& cells, Seat turn, int move_number) {
             const std::string_view bytes(cells);
             return fen(parse_array(rules, {reinterpret_cast<const std::int8_t*>(bytes.data()), bytes.size()}, turn,
                                    move_number));
           })
      .def("partner", [](const Rules& rules, Seat seat) { return rules.partner(checked_seat(rules, seat)); })
      .def("squares", [](const Rules& rules) { return sorted_names(rules.geometry(), rules.geometry().board()); })
      .def("home", [](const Rules& rules,
                      Seat seat) { return sorted_names(rules.geometry(), rules.home(checked_seat(rules, seat))); })
      .def("goal", [](const Rules& rules,
                      Seat seat) { return sorted_names(rules.geometry(), rules.goal(checked_seat(rules, seat))); })
      .def("centres", [](const Rules& rules) { return centres(rules.geometry()); })
      .def("neighbours", [](const Rules& rules) { return neighbours(rules.geometry()); })
      .def("steps_to_goal",
           [](const Rules& rules, Seat seat) {
             std::vector<int> steps;
             for (const Square square : rules.geometry().squares())
               steps.push_back(rules.steps_to_goal(checked_seat(rules, seat), square));
             return steps;
           })
      .def("xy", [](const Rules& rules, std::string_view name) {
        const Point point = rules.geometry().point(parse_square(rules.geometry(), name));
        return std::pair(point.x, point.y);
      });
  module.def("cached_rules", [](std::string_view text) { return std::const_pointer_cast<Rules>(cached_rules(text)); });
  module.def("variants", preset_names);
}

// The move number, seat and spelt-out chain of each move played.
std::vector<std::tuple<int, Seat, std::string>> history_of(const Game& game) {
  std::vector<std::tuple<int, Seat, std::string>> plies;
  plies.reserve(game.moves().size());
  for (int ply = 0; const Move move : game.moves()) {
    const Position& before = game.position_at(ply++);
    plies.emplace_back(before.move_number(), before.turn(), chain_text(geometry_of(game), path(before, move)));
  }
  return plies;
}

// Counts on a copy, so that other threads may use the game meanwhile.
template <typename Count>
auto count_without_gil(const Game& game, int depth, PerftOptions options, const OnShareDone& on_progress, Count count) {
  const Position position = game.position();
  options.poll = check_signals;
  if (on_progress) options.on_progress = [&](double share) { call_back(*on_progress, share); };
  const WithoutGil released;
  return count(position, depth, options);
}

void bind_long_calls(py::module_& module) {
  module.def("perft",
             [](const Game& game, int depth, int threads, int hash_mb, const OnShareDone& on_progress, bool bulk) {
               return count_without_gil(game, depth, {threads, bulk, {}, hash_mb}, on_progress, perft);
             });
  module.def("divide", [](const Game& game, int depth, int threads, int hash_mb, const OnShareDone& on_progress) {
    std::map<int, std::uint64_t> counts;
    for (const auto& [move, leaves] : count_without_gil(game, depth, {threads, true, {}, hash_mb}, on_progress, divide))
      counts[encode(geometry_of(game), move)] = leaves;
    return counts;
  });
  module.def("playouts", [](const Game& game, int count, std::uint64_t seed) {
    const Game copy = game;  // NOLINT(performance-unnecessary-copy-initialization): other threads may use theirs
    const WithoutGil released;
    return playouts(copy, count, seed, check_signals);
  });
}

void bind_history(py::module_& module) {
  module.def("history", history_of);
  module.def("plies", [](const Game& game) { return game.moves().size(); });
  module.def("require_live", [](const Game& game) { game.require_live(); });
  module.def("diagram", [](const Game& game) { return diagram(game.position()); });
  module.def("is_same_game", [](const Game& one, const Game& other) {
    return one.rules() == other.rules() && one.moves() == other.moves() &&
           fen(one.position_at(0)) == fen(other.position_at(0));
  });
  module.def("moves_text", [](const Game& game) {
    std::string words;
    for (const Move move : game.moves())
      words.append(words.empty() ? "" : " ").append(move_text(geometry_of(game), move));
    return words;
  });
  module.def("push_moves", [](Game& game, std::string_view text) {
    for (const std::string_view move : text::words(text)) game.push(move);
  });
  module.def("onward_hops", [](const Game& game, const std::vector<std::string>& names) {
    std::vector<Square> chain;
    chain.reserve(names.size());
    for (const std::string& name : names) chain.push_back(parse_square(geometry_of(game), name));
    return name_list(geometry_of(game), onward_hops(game, chain));
  });
}

}  // namespace

void bind_board(py::module_& module) {
  module.attr("MAX_MOVE_NUMBER") = kMaxMoveNumber;
  module.attr("MAX_THREADS") = kMaxThreads;
  module.attr("MAX_PERFT_DEPTH") = kMaxPerftDepth;
  module.attr("MAX_PLAYOUTS") = kMaxPlayouts;
  bind_rules(module);
  bind_game(module);
  bind_history(module);
  bind_long_calls(module);
}

}  // namespace halma::bindings

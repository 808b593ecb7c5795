#include <map>
#include <memory>
#include <tuple>

#include "bindings.hpp"
#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "board/presets.hpp"
#include "halma/error.hpp"
#include "halma/game.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "shortcuts.hpp"

namespace halma::bindings {
namespace {

using Names = std::vector<std::string>;
using OnShareDone = std::optional<py::typing::Callable<void(double)>>;

const Geometry& geometry_of(const Game& game) { return game.rules().geometry(); }

Names names(const Geometry& geometry, const std::vector<Square>& squares) {
  Names result;
  for (const Square square : squares) result.push_back(geometry.name(square));
  return result;
}

Names names(const Geometry& geometry, const Planes& set) {
  std::vector<Square> squares = geometry.squares();
  std::erase_if(squares, [&](Square square) { return !set.has(square); });
  return names(geometry, squares);
}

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
      .def("fen_of_pieces", [](const Rules& rules, const std::vector<Names>& pieces, Seat turn,
                               int move_number) { return fen(parse_pieces(rules, pieces, turn, move_number)); })
      .def("partner", [](const Rules& rules, Seat seat) { return rules.partner(checked_seat(rules, seat)); })
      .def("squares", [](const Rules& rules) { return names(rules.geometry(), rules.geometry().squares()); })
      .def("home",
           [](const Rules& rules, Seat seat) { return names(rules.geometry(), rules.home(checked_seat(rules, seat))); })
      .def("goal",
           [](const Rules& rules, Seat seat) { return names(rules.geometry(), rules.goal(checked_seat(rules, seat))); })
      .def("xy", [](const Rules& rules, std::string_view name) {
        const Point point = rules.geometry().point(parse_square(rules.geometry(), name));
        return std::pair(point.x, point.y);
      });
  module.def("variants", preset_names);
}

std::optional<std::tuple<std::vector<Seat>, std::vector<int>, std::string_view>> outcome_of(const Game& game) {
  const auto outcome = game.outcome();
  if (!outcome) return {};
  return std::tuple(outcome->winners, outcome->places, reason_name(outcome->reason));
}

py::bytes cells_of(const Game& game) {
  const Geometry& geometry = geometry_of(game);
  const auto width = static_cast<std::size_t>(geometry.width());
  std::string cells(width * geometry.height(), static_cast<char>(-2));
  for (const Square square : geometry.squares()) {
    const Point point = geometry.point(square);
    cells[point.y * width + point.x] = static_cast<char>(game.position().piece_at(square).value_or(-1));
  }
  return {cells};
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

// Only perft releases the GIL, so threads that share a game take turns.
void bind_game(const py::module_& module) {
  py::class_<Game>(module, "Game")
      .def(py::init([](std::shared_ptr<Rules> rules, const std::optional<std::string>& fen) {
        return Game(std::move(rules), fen);
      }))
      .def("copy", [](const Game& game) { return game; })
      .def("turn", [](const Game& game) { return game.position().turn(); })
      .def("move_number", [](const Game& game) { return game.position().move_number(); })
      .def("key", [](const Game& game) { return game.position().key(); })
      .def("fen", [](const Game& game) { return fen(game.position()); })
      .def("diagram", [](const Game& game) { return diagram(game.position()); })
      .def("first_fen", [](const Game& game) { return fen(game.position_at(0)); })
      .def("plies", [](const Game& game) { return game.moves().size(); })
      .def("moves", [](const Game& game) { return encode_all(geometry_of(game), game.moves()); })
      .def(
          "history",
          [](const Game& game) {
            std::vector<std::tuple<int, Seat, std::string>> plies;
            for (int ply = 0; const Move move : game.moves()) {
              const Position& before = game.position_at(ply++);
              plies.emplace_back(before.move_number(), before.turn(),
                                 chain_text(geometry_of(game), path(before, move)));
            }
            return plies;
          },
          "The move number, seat and spelt-out chain of each move played.")
      .def("outcome", outcome_of)
      .def("has_finished",
           [](const Game& game, Seat seat) { return !game.position().is_playing(checked_seat(game.rules(), seat)); })
      .def("distance_to_go",
           [](const Game& game, Seat seat) { return game.position().distance_to_go(checked_seat(game.rules(), seat)); })
      .def("awaits_last_reply", [](const Game& game) { return !game.is_over() && game.position().awaits_last_reply(); })
      .def("is_jump_forced", [](const Game& game) { return !game.is_over() && is_jump_forced(game.position()); })
      .def("moves_made",
           [](const Game& game, Seat seat) { return game.position().moves_made(checked_seat(game.rules(), seat)); })
      .def("require_live", &Game::require_live)
      .def("cells", cells_of)
      .def("piece_at",
           [](const Game& game, std::string_view name) {
             return game.position().piece_at(parse_square(geometry_of(game), name));
           })
      .def("pieces",
           [](const Game& game, Seat seat) {
             return names(geometry_of(game), game.position().army(checked_seat(game.rules(), seat)));
           })
      .def("legal_moves",
           [](const Game& game) {
             return encode_all(geometry_of(game), sorted_by_labels(geometry_of(game), game.legal_moves()));
           })
      .def("parse_move",
           [](const Game& game, std::string_view text) { return encode(geometry_of(game), game.parse_move(text)); })
      .def("require_legal", [](const Game& game, int code) { game.require_legal(decode(geometry_of(game), code)); })
      .def("path",
           [](const Game& game, int code) {
             const Move move = decode(geometry_of(game), code);
             game.require_legal(move);
             return names(geometry_of(game), path(game.position(), move));
           })
      .def("push", [](Game& game, int code) { game.push(decode(geometry_of(game), code)); })
      .def("push_text", [](Game& game, std::string_view text) { game.push(text); })
      .def("pop", [](Game& game) { return encode(geometry_of(game), game.pop()); })
      .def("perft",
           [](const Game& game, int depth, int threads, int hash_mb, const OnShareDone& on_progress, bool bulk) {
             return count_without_gil(game, depth, {threads, bulk, {}, hash_mb}, on_progress, perft);
           })
      .def("divide", [](const Game& game, int depth, int threads, int hash_mb, const OnShareDone& on_progress) {
        std::map<int, std::uint64_t> counts;
        for (const auto& [move, leaves] :
             count_without_gil(game, depth, {threads, true, {}, hash_mb}, on_progress, divide))
          counts[encode(geometry_of(game), move)] = leaves;
        return counts;
      });
}

}  // namespace

void bind_board(py::module_& module) {
  module.attr("MAX_MOVE_NUMBER") = kMaxMoveNumber;
  module.attr("MAX_THREADS") = kMaxThreads;
  module.attr("MAX_PERFT_DEPTH") = kMaxPerftDepth;
  bind_rules(module);
  bind_game(module);
  bind_shortcuts(module);
}

}  // namespace halma::bindings

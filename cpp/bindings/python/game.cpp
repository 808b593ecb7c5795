// The members of Game that take less time than a call through pybind11 does, or not much more. board.cpp has the rest.
#include <pybind11/numpy.h>

#include <array>

#include "bindings.hpp"
#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "halma/arrays.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"
#include "halma/picking.hpp"
#include "halma/playout.hpp"
#include "halma/symmetry.hpp"
#include "move.hpp"
#include "native_class.hpp"

namespace halma::bindings {
namespace {

struct BoundGame {
  operator Game&() const { return *game; }  // NOLINT(misc-explicit-constructor): most members need only the game

  std::shared_ptr<Game> game;
  py::object rules;  // the Python object, once it has been asked for
};

using GameClass = NativeClass<BoundGame>;

// The usual arguments are read here. The others, and so all errors, go to the checks in Python.
constexpr const char* kChecks = "halma._support._checks";

bool is_ascii_text(py::handle value) { return PyUnicode_CheckExact(value.ptr()) && PyUnicode_IS_ASCII(value.ptr()); }

class Text {
 public:
  Text() = default;
  template <typename Check>
  Text(py::handle value, Check check)
      : owner_(is_ascii_text(value) ? py::reinterpret_borrow<py::object>(value) : check()) {
    Py_ssize_t size = 0;
    const char* const letters = PyUnicode_AsUTF8AndSize(owner_.ptr(), &size);
    if (letters == nullptr) throw py::error_already_set();
    view_ = {letters, static_cast<std::size_t>(size)};
  }
  Text(py::handle value, const char* name) : Text(value, [&] { return call_function(kChecks, "text", name, value); }) {}

  std::string_view view() const { return view_; }

 private:
  py::object owner_;
  std::string_view view_;
};

struct Required {
  static constexpr bool kIsOptional = false;
};

struct SeatParameter : Required {
  static constexpr const char* kName = "seat";
  static Seat read(const Game& game, py::handle value) {
    const int last = game.rules().players() - 1;
    int overflow = 0;
    const long seat = PyLong_CheckExact(value.ptr()) ? PyLong_AsLongAndOverflow(value.ptr(), &overflow) : -1;
    if (seat >= 0 && seat <= last) return static_cast<Seat>(seat);
    return call_function(kChecks, "integer", kName, value, 0, last).cast<Seat>();
  }
};

struct SquareParameter : Required {
  static constexpr const char* kName = "square";
  static Square read(const BoundGame& bound, py::handle value) {
    const Text name(value, kName);
    return parse_square(geometry_of(bound), name.view());
  }
};

struct TextParameter : Required {
  static constexpr const char* kName = "text";
  static Text read(const Game& /*game*/, py::handle value) { return {value, "a move's text"}; }
};

struct CanonicalParameter {
  static constexpr bool kIsOptional = true;
  static constexpr const char* kName = "canonical";
  static bool read(const Game& /*game*/, py::handle value) {
    if (value.is_none() || PyBool_Check(value.ptr())) return value.ptr() == Py_True;
    return call_function(kChecks, "flag", kName, value).cast<bool>();
  }
};

// A Move, or its text.
struct MoveParameter : Required {
  static constexpr const char* kName = "move";
  static MoveParameter read(const Game& /*game*/, py::handle value) {
    if (const auto code = code_of(value)) return {{}, code, {}};
    return {{}, {}, Text(value, [&] { return call_function("halma.game", "move_text", value); })};
  }

  Move in(const Game& game) const { return code ? decode(geometry_of(game), *code) : game.parse_move(text.view()); }
  Move legal_in(const Game& game) const {
    const Move move = in(game);
    game.require_legal(move);
    return move;
  }

  std::optional<int> code;
  Text text;
};

bool is_legal(const Game& game, const MoveParameter& move) {
  try {
    return !game.is_over() && game.is_legal(move.in(game));
  } catch (const MoveError&) {
    return false;
  }
}

py::object rules_of(BoundGame& bound) {
  if (!bound.rules) {
    const auto core = std::const_pointer_cast<Rules>(bound.game->shared_rules());
    bound.rules = call_function("halma.rules", "from_core", core);
  }
  return bound.rules;
}

py::object outcome_of(const Game& game) {
  const auto outcome = game.outcome();
  if (!outcome) return py::none();
  return call_function("halma.outcome", "from_fields", outcome->winners, outcome->places, reason_name(outcome->reason));
}

py::object bitboard_of(const Game& game, Seat seat) {
  std::array<char, kSquareSlots / 4 + 1> digits{};  // hexadecimal is the one form that every Python reads quickly
  auto digit = digits.rbegin();
  for (std::uint64_t word : bitboard(game.position(), seat).bits)
    for (int place = 0; place < 16; ++place, word >>= 4) *++digit = "0123456789abcdef"[word % 16];
  return py::reinterpret_steal<py::object>(PyLong_FromString(digits.data(), nullptr, 16));
}

py::object array_of(const BoundGame& bound) {
  const std::shared_ptr<const Game> game = bound.game;  // the first array imports NumPy, which runs Python code
  py::array_t<std::int8_t> cells({geometry_of(*game).height(), geometry_of(*game).width()});
  write_array(game->position(), cells.mutable_data());
  return {std::move(cells)};
}

// Of the same class, without running its __init__.
py::object twin_of(py::handle self, Game game) {
  return GameClass::make({std::make_shared<Game>(std::move(game)), GameClass::value(self).rules}, Py_TYPE(self.ptr()));
}

void bind_moving(GameClass& game_class) {
  game_class
      .property("moves",
                [](const Game& game) { return py::tuple(move_list(geometry_of(game), std::vector(game.moves()))); })
      .method("legal_moves", [](const Game& game) { return move_list(geometry_of(game), listed_moves(game)); })
      .method("forward_moves",
              [](const Game& game) {
                return move_list(geometry_of(game), forward_moves(game.position(), listed_moves(game)));
              })
      .method("moves_from", SquareParameter(),
              [](const Game& game, Square square) { return move_list(geometry_of(game), moves_from(game, square)); })
      .method("parse_move", TextParameter(),
              [](const Game& game, const Text& text) {
                return move_object(geometry_of(game), game.parse_move(text.view()));
              })
      .method("is_legal", MoveParameter(),
              [](const Game& game, const MoveParameter& move) { return is_legal(game, move); })
      .method(
          "_legal_code", MoveParameter(),
          [](const Game& game, const MoveParameter& move) { return encode(geometry_of(game), move.legal_in(game)); })
      .method("path", MoveParameter(),
              [](const Game& game, const MoveParameter& move) {
                return name_list(geometry_of(game), path(game.position(), move.legal_in(game)));
              })
      .method("push", MoveParameter(), [](Game& game, const MoveParameter& move) { game.push(move.in(game)); })
      .method("pop", [](Game& game) { return move_object(geometry_of(game), game.pop()); });
}

void bind_position(GameClass& game_class) {
  game_class.property("rules", [](BoundGame& bound) { return rules_of(bound); })
      .property("turn", [](const Game& game) { return game.position().turn(); })
      .property("move_number", [](const Game& game) { return game.position().move_number(); })
      .method("piece_at", SquareParameter(),
              [](const Game& game, Square square) { return game.position().piece_at(square); })
      .method("pieces", SeatParameter(),
              [](const Game& game, Seat seat) { return sorted_names(geometry_of(game), game.position().army(seat)); })
      .method("bitboard", SeatParameter(), [](const Game& game, Seat seat) { return bitboard_of(game, seat); })
      .method("distance_to_go", SeatParameter(),
              [](const Game& game, Seat seat) { return game.position().distance_to_go(seat); })
      .method("has_finished", SeatParameter(),
              [](const Game& game, Seat seat) { return !game.position().is_playing(seat); })
      .method("moves_made", SeatParameter(),
              [](const Game& game, Seat seat) { return game.position().moves_made(seat); })
      .method("awaits_last_reply",
              [](const Game& game) { return !game.is_over() && game.position().awaits_last_reply(); })
      .method("is_jump_forced", [](const Game& game) { return !game.is_over() && is_jump_forced(game.position()); })
      .method("first_fen", [](const Game& game) { return fen(game.position_at(0)); })
      .method("fen", [](const Game& game) { return fen(game.position()); })
      .method("key", CanonicalParameter(),
              [](const Game& game, bool canonical) {
                return canonical ? canonical_key(game.position()) : game.position().key();
              })
      .method("to_array", [](const BoundGame& bound) { return array_of(bound); })
      .method("outcome", [](const Game& game) { return outcome_of(game); })
      .method("copy", [](py::handle self) { return twin_of(self, *GameClass::value(self).game); })
      .method("mirrored", [](py::handle self) { return twin_of(self, mirrored(GameClass::value(self))); });
}

}  // namespace

std::shared_ptr<Game> game_in(py::handle object) {
  return GameClass::is_instance(object) ? GameClass::value(object).game : nullptr;
}

MoveList listed_moves(const Game& game) { return sorted_by_labels(geometry_of(game), game.legal_moves()); }

py::object game_object(Game game) { return GameClass::make({std::make_shared<Game>(std::move(game)), {}}); }

void bind_game(py::module_& module) {
  GameClass game_class(module, "Game", "halma.game", [](PyTypeObject& /*type*/) {});
  bind_moving(game_class);
  bind_position(game_class);
  module.def("set_up_game",
             [](py::handle game, py::object rules, std::shared_ptr<Rules> core, std::optional<std::string_view> fen) {
               GameClass::set_up(game, {std::make_shared<Game>(std::move(core), fen), std::move(rules)});
             });
  // A descriptor points to its docstring for as long as the process lasts.
  module.def("document", [](py::handle member, const py::str& text) {
    const char* const letters = PyUnicode_AsUTF8(text.inc_ref().ptr());
    if (Py_IS_TYPE(member.ptr(), &PyMethodDescr_Type))
      reinterpret_cast<PyMethodDescrObject*>(member.ptr())->d_method->ml_doc = letters;
    if (Py_IS_TYPE(member.ptr(), &PyGetSetDescr_Type))
      reinterpret_cast<PyGetSetDescrObject*>(member.ptr())->d_getset->doc = letters;
  });
}

}  // namespace halma::bindings

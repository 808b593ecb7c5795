#include "move.hpp"

#include <array>
#include <memory>
#include <string>

#include "bindings.hpp"
#include "halma/arrays.hpp"
#include "halma/error.hpp"
#include "native_class.hpp"

namespace halma::bindings {
namespace {

// A square's index depends only on a rectangle's width or a star's size. Shapes number these from 1, the widths first.
// A move that a user makes from two names has shape 0.
constexpr int kWidest = 16;
constexpr int kShapes = 1 + kWidest + 4;
constexpr int kLabelBits = 9;
constexpr int kShapeUnit = 1 << (2 * kLabelBits);

int shape_of(const Geometry& geometry) {
  return geometry.is_star() ? kWidest + geometry.point_rows() : geometry.width();
}

Label label_of(int number) { return {number % 16, number / 16}; }
int start_of(int code) { return (code % kShapeUnit) >> kLabelBits; }
int end_of(int code) { return code % (1 << kLabelBits); }

py::object name_of(int number) {
  static std::array<PyObject*, 1 << kLabelBits> names{};
  if (names[number] == nullptr) names[number] = PyUnicode_InternFromString(label_of(number).text().c_str());
  if (names[number] == nullptr) throw py::error_already_set();
  return py::reinterpret_borrow<py::object>(names[number]);
}

int number_of(const Geometry& geometry, Square square) {
  return 16 * geometry.label(square).rank + geometry.label(square).file;
}

struct BoundMove {
  int code = 0;
  int start_index = 0;
  int end_index = 0;

  int identity() const { return code % kShapeUnit; }
  bool is_pass() const { return code == 0; }
  std::string text() const {
    return is_pass() ? "pass" : label_of(start_of(code)).text() + '-' + label_of(end_of(code)).text();
  }
  const BoundMove& on_board() const {
    if (is_pass() || code >= kShapeUnit) return *this;
    throw StateError("this move was made from two names, and indices need a board: use game.parse_move('" + text() +
                     "')");
  }
};

using MoveClass = NativeClass<BoundMove>;

// It lasts as long as the process, and so is safe to use while Python code may drop a game's own geometry.
class Shape {
 public:
  static Shape& numbered(int shape) {
    static std::array<Shape*, kShapes> shapes{};
    if (shape < 1 || shape >= kShapes) throw MoveError("this move is of no known board");
    if (shapes[shape] == nullptr)
      shapes[shape] = new Shape(shape > kWidest ? Geometry::star(shape - kWidest) : Geometry::rectangle(shape, 16, 8));
    return *shapes[shape];
  }
  static Shape& of(const Geometry& geometry) { return numbered(shape_of(geometry)); }

  const Geometry& geometry() const { return geometry_; }
  py::object name(Square square) const { return name_of(number_of(geometry_, square)); }
  BoundMove value(Move move) const {
    if (move.is_pass()) return {};
    return {encode(geometry_, move), geometry_.index(move.from), geometry_.index(move.to)};
  }
  // A new reference.
  PyObject* object(Move move) {
    const Row* const row = by_start_[move.from].get();
    PyObject* const known = row != nullptr ? (*row)[move.to] : nullptr;
    return Py_NewRef(known != nullptr ? known : learn(move));
  }

 private:
  using Row = std::array<PyObject*, kSquareSlots>;

  explicit Shape(Geometry geometry) : geometry_(std::move(geometry)) {}

  PYBIND11_NOINLINE PyObject* learn(Move move) {
    py::object made = MoveClass::make(value(move));
    std::unique_ptr<Row>& row = by_start_[move.from];
    if (!row) row = std::make_unique<Row>();
    return (*row)[move.to] = made.release().ptr();
  }

  Geometry geometry_;
  std::array<std::unique_ptr<Row>, kSquareSlots> by_start_;
};

BoundMove value_of(int code) {
  if (code >= 0 && code < kShapeUnit) return {code};
  const Shape& shape = Shape::numbered(code / kShapeUnit);
  return shape.value(decode(shape.geometry(), code));
}

PyObject* compare_moves(PyObject* self, PyObject* other, int operation) {
  if (!MoveClass::is_instance(other)) Py_RETURN_NOTIMPLEMENTED;
  return run_for_python([&] {
    const int mine = MoveClass::value(self).identity();
    const int theirs = MoveClass::value(other).identity();
    return py::reinterpret_steal<py::object>([&] { Py_RETURN_RICHCOMPARE(mine, theirs, operation); }());
  });
}

Py_hash_t hash_move(PyObject* self) {
  Py_hash_t hash = -1;
  Py_XDECREF(run_for_python([&] { hash = MoveClass::value(self).identity(); }));
  return hash;
}

void set_move_slots(PyTypeObject& type) {
  const auto text = [](const BoundMove& move) { return move.text(); };
  type.tp_str = MoveClass::call<decltype(text)>;
  type.tp_richcompare = compare_moves;
  type.tp_hash = hash_move;
}

}  // namespace

int encode(const Geometry& geometry, Move move) {
  if (move.is_pass()) return 0;
  return shape_of(geometry) * kShapeUnit + (number_of(geometry, move.from) << kLabelBits) +
         number_of(geometry, move.to);
}

Move decode(const Geometry& geometry, int code) {
  if (code == 0) return {};
  const auto find = [&](int number) {
    if (const auto square = geometry.at(label_of(number))) return *square;
    throw MoveError("illegal move " + BoundMove{code}.text() + ": this board has no square " + label_of(number).text());
  };
  return {find(start_of(code)), find(end_of(code))};
}

py::object move_object(const Geometry& geometry, Move move) {
  return py::reinterpret_steal<py::object>(Shape::of(geometry).object(move));
}

py::list move_list(const Geometry& geometry, std::span<const Move> moves) {
  Shape& shape = Shape::of(geometry);
  py::list list(moves.size());
  PyObject** const items = PySequence_Fast_ITEMS(list.ptr());
  for (std::size_t at = 0; const Move move : moves) items[at++] = shape.object(move);
  return list;
}

std::optional<int> code_of(py::handle object) {
  if (!MoveClass::is_instance(object)) return {};
  return MoveClass::value(object).code;
}

py::typing::List<py::str> name_list(const Geometry& geometry, std::span<const Square> squares) {
  const Shape& shape = Shape::of(geometry);
  py::typing::List<py::str> list(squares.size());
  PyObject** const items = PySequence_Fast_ITEMS(list.ptr());
  for (std::size_t at = 0; const Square square : squares) items[at++] = shape.name(square).release().ptr();
  return list;
}

Names sorted_names(const Geometry& geometry, const Planes& squares) {
  const Shape& shape = Shape::of(geometry);
  const Planes indices = by_index(geometry, squares);
  Names tuple(indices.count());
  PyObject** const items = PySequence_Fast_ITEMS(tuple.ptr());
  for (std::size_t at = 0; const Square index : indices)
    items[at++] = shape.name(shape.geometry().squares()[index]).release().ptr();
  return tuple;
}

void bind_move(py::module_& module) {
  MoveClass(module, "Move", "halma.move", set_move_slots)
      .property("start",
                [](const BoundMove& move) { return move.is_pass() ? py::none() : name_of(start_of(move.code)); })
      .property("end", [](const BoundMove& move) { return move.is_pass() ? py::none() : name_of(end_of(move.code)); })
      .property("start_index", [](const BoundMove& move) { return move.on_board().start_index; })
      .property("end_index", [](const BoundMove& move) { return move.on_board().end_index; })
      .property("is_pass", [](const BoundMove& move) { return move.is_pass(); })
      .property("_code", [](const BoundMove& move) { return move.code; });
  module.attr("SHAPE_UNIT") = kShapeUnit;
  module.def("set_up_move", [](py::handle move, int code) { MoveClass::set_up(move, value_of(code)); });
  module.def("make_move", [](int code) { return MoveClass::make(value_of(code)); });
}

}  // namespace halma::bindings

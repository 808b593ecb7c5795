// A search written in Python spends its time in Game.legal_moves, push and pop. A shortcut stands in for such a method,
// and does its usual case with no Python frame and none of pybind11's dispatch. All else, every error included, goes to
// the method itself, which so remains the definition.
#include "shortcuts.hpp"

#include <structmember.h>

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "board/movegen.hpp"
#include "halma/error.hpp"
#include "halma/game.hpp"
#include "support/simd.hpp"

namespace halma::bindings {
namespace {

// Reads one of a Python class's __slots__.
class Slot {
 public:
  Slot(const py::type& owner, const char* name) : owner_(owner) {
    const py::object descriptor = owner.attr(name);
    if (!Py_IS_TYPE(descriptor.ptr(), &PyMemberDescr_Type)) throw ArgumentError(std::string(name) + " is not a slot");
    offset_ = reinterpret_cast<PyMemberDescrObject*>(descriptor.ptr())->d_member->offset;
  }

  // Nothing for an object of another class, or an empty slot.
  py::object of(PyObject* object) const {
    if (PyObject_TypeCheck(object, reinterpret_cast<PyTypeObject*>(owner_.ptr())) == 0) return {};
    const py::scoped_critical_section lock(object);
    return py::reinterpret_borrow<py::object>(*reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + offset_));
  }

 private:
  py::object owner_;
  Py_ssize_t offset_ = 0;
};

// Each of these returns nothing, and changes nothing, where the method has to take over.
class Calls {
 public:
  Calls(const py::type& game_class, const py::type& move_class, py::object from_code)
      : core_(game_class, "_core"), code_(move_class, "_code"), from_code_(std::move(from_code)) {}

  py::object core_of(PyObject* self) const { return core_.of(self); }

  // py::cast looks the type up each time, so the latest game is kept.
  Game* game_in(const py::object& core) {
    if (!core) return nullptr;
    if (core.is(latest_core_)) return latest_game_;
    if (!py::isinstance<Game>(core)) return nullptr;
    Game* const game = latest_game_ = core.cast<Game*>();
    latest_core_ = core;  // other threads may run while this frees the one before
    return game;
  }

  py::object legal_moves(Game& game, PyObject* const* /*arguments*/) {
    const Geometry& geometry = game.rules().geometry();
    const MoveList moves = sorted_by_labels(geometry, game.legal_moves());
    py::list list(moves.size());
    PyObject** const items = PySequence_Fast_ITEMS(list.ptr());
    for (int index = 0; const Move move : moves) items[index++] = Py_NewRef(object_for(geometry, move));
    return {std::move(list)};
  }

  py::object push(Game& game, PyObject* const* arguments) {
    const py::object code = code_.of(arguments[0]);
    if (!code || !PyLong_CheckExact(code.ptr())) return {};
    int overflow = 0;
    const long number = PyLong_AsLongAndOverflow(code.ptr(), &overflow);
    if (number < 0 || number >= long{512} * kLabels) return {};
    game.push(decode(game.rules().geometry(), static_cast<int>(number)));
    return py::none();
  }

  py::object pop(Game& game, PyObject* const* /*arguments*/) {
    const Move move = game.pop();
    return py::reinterpret_borrow<py::object>(object_for(game.rules().geometry(), move));
  }

 private:
  static constexpr int kLabels = 16 * 17;
  using Row = std::array<PyObject*, kSquareSlots>;

  // All rectangles give a square the same name, and each star has its own.
  HALMA_INLINE PyObject* object_for(const Geometry& geometry, Move move) {
    const Row* const row = by_start_[geometry.point_rows()][move.from].get();
    PyObject* const known = row != nullptr ? (*row)[move.to] : nullptr;
    return known != nullptr ? known : learn(geometry, move);
  }

  PyObject* learn(const Geometry& geometry, Move move) {
    const int point_rows = geometry.point_rows();
    // Other threads may run during this call, so the table is read only after it.
    const py::object object = call_python(from_code_, py::make_tuple(encode(geometry, move)));
    known_.push_back(object);
    std::unique_ptr<Row>& row = by_start_[point_rows][move.from];
    if (!row) row = std::make_unique<Row>();
    return (*row)[move.to] = object.ptr();
  }

  py::object latest_core_;
  Game* latest_game_ = nullptr;
  Slot core_;
  Slot code_;
  py::object from_code_;
  std::array<std::array<std::unique_ptr<Row>, kSquareSlots>, 5> by_start_;
  std::vector<py::object> known_;  // owns what the rows point to
};

struct Shortcut {
  PyObject base;
  vectorcallfunc call;
  PyObject* attributes;  // its __dict__, for the method's name, docstring and annotations
  PyObject* method;
  PyObject* keeper;  // a capsule that owns `calls`
  Calls* calls;
};

template <py::object (Calls::*kUsualCase)(Game&, PyObject* const*), int kArguments>
PyObject* call(PyObject* callable, PyObject* const* arguments, std::size_t count, PyObject* keywords) {
  const Shortcut& shortcut = *reinterpret_cast<Shortcut*>(callable);
  if (keywords == nullptr && PyVectorcall_NARGS(count) == 1 + kArguments) {
    try {
      const py::scoped_critical_section lock(core_lock);
      const py::object core = shortcut.calls->core_of(arguments[0]);
      if (Game* const game = shortcut.calls->game_in(core)) {
        if (py::object result = (shortcut.calls->*kUsualCase)(*game, arguments + 1)) return result.release().ptr();
      }
    } catch (py::error_already_set& error) {
      error.restore();
      return nullptr;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the method meets the same error, and raises it
    } catch (const std::exception&) {
      return PyErr_NoMemory();
    }
  }
  return PyObject_Vectorcall(shortcut.method, arguments, count, keywords);
}

PyObject* bind_to(PyObject* self, PyObject* instance, PyObject* /*owner*/) {
  return instance == nullptr || instance == Py_None ? Py_NewRef(self) : PyMethod_New(self, instance);
}

// Pickled by name, as a function is.
PyObject* reduce(PyObject* self, PyObject* /*unused*/) { return PyObject_GetAttrString(self, "__qualname__"); }

void destroy(PyObject* self) {
  const Shortcut& shortcut = *reinterpret_cast<Shortcut*>(self);
  for (PyObject* const owned : {shortcut.attributes, shortcut.method, shortcut.keeper}) Py_XDECREF(owned);
  PyTypeObject* const type = Py_TYPE(self);
  type->tp_free(self);
  Py_DECREF(type);
}

py::object make_shortcut_type() {
  static std::array<PyMemberDef, 3> members{
      {{"__vectorcalloffset__", T_PYSSIZET, offsetof(Shortcut, call), READONLY, nullptr},
       {"__dictoffset__", T_PYSSIZET, offsetof(Shortcut, attributes), READONLY, nullptr}}};
  static std::array<PyGetSetDef, 2> properties{{{"__dict__", PyObject_GenericGetDict, nullptr, nullptr, nullptr}}};
  static std::array<PyMethodDef, 2> methods{{{"__reduce__", reduce, METH_NOARGS, nullptr}}};
  std::array<PyType_Slot, 7> slots{{{Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
                                    {Py_tp_descr_get, reinterpret_cast<void*>(bind_to)},
                                    {Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                    {Py_tp_members, members.data()},
                                    {Py_tp_getset, properties.data()},
                                    {Py_tp_methods, methods.data()}}};
  PyType_Spec spec{"halma._core.Shortcut", sizeof(Shortcut), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR |
                       Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                   slots.data()};
  auto type = py::reinterpret_steal<py::object>(PyType_FromSpec(&spec));
  if (!type) throw py::error_already_set();
  return type;
}

void add_shortcuts(const py::type& game_class, const py::type& move_class, const py::object& from_code) {
  const py::capsule keeper(new Calls(game_class, move_class, from_code),
                           [](void* calls) { delete static_cast<Calls*>(calls); });
  const py::object type = make_shortcut_type();
  const auto add = [&](const char* name, vectorcallfunc function) {
    const py::object method = game_class.attr(name);
    const auto object =
        py::reinterpret_steal<py::object>(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
    if (!object) throw py::error_already_set();
    Shortcut& shortcut = *reinterpret_cast<Shortcut*>(object.ptr());
    shortcut.call = function;
    shortcut.method = Py_NewRef(method.ptr());
    shortcut.keeper = Py_NewRef(keeper.ptr());
    shortcut.calls = keeper.get_pointer<Calls>();
    game_class.attr(name) = py::module_::import("functools").attr("update_wrapper")(object, method);
  };
  add("legal_moves", call<&Calls::legal_moves, 0>);
  add("push", call<&Calls::push, 1>);
  add("pop", call<&Calls::pop, 0>);
}

}  // namespace

void bind_shortcuts(py::module_& module) { module.def("add_shortcuts", add_shortcuts); }

}  // namespace halma::bindings

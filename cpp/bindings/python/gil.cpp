#include "gil.hpp"

#include <chrono>
#include <string>
#include <thread>

#include "halma/error.hpp"

namespace halma::bindings {
namespace {

// Python's recursion limit knows nothing of the core's large frames, so it would come after the stack's end.
constexpr int kDeepestNesting = 32;

thread_local PyThreadState* thread_state = nullptr;
thread_local int nesting = 0;

// If Python ends the thread within `step`, it sleeps until the process is gone, as it would from Python 3.14 on.
template <typename Step>
PYBIND11_NOINLINE void run_or_sleep(const Step& step) {
  struct Sleeper {
    bool has_returned = false;
    ~Sleeper() {
      while (!has_returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } sleeper;
  step();
  sleeper.has_returned = true;
}

void take_gil() {
  run_or_sleep([] { PyEval_RestoreThread(thread_state); });
}

// pybind11 sends all calls through one function, so `locked_dispatcher` only has to take its place.
using Dispatcher = PyObject* (*)(PyObject*, PyObject* const*, std::size_t, PyObject*);
Dispatcher dispatcher = nullptr;

PyObject* locked_dispatcher(PyObject* self, PyObject* const* arguments, std::size_t count, PyObject* keywords) {
  const py::scoped_critical_section lock(core_lock);
  return dispatcher(self, arguments, count, keywords);
}

PyMethodDef& definition_of(py::handle function) { return *reinterpret_cast<PyCFunctionObject*>(function.ptr())->m_ml; }

void lock_functions_in(py::handle object) {
  if (PyCFunction_Check(object.ptr()) != 0) {
    PyCFunction& entry = definition_of(object).ml_meth;
    if (function_cast<Dispatcher>(entry) == dispatcher) entry = function_cast<PyCFunction>(locked_dispatcher);
  } else if (py::isinstance<py::module_>(object) || py::isinstance<py::type>(object)) {
    for (const py::handle member : object.attr("__dict__").attr("values")()) lock_functions_in(member);
  } else {
    for (const char* part : {"__func__", "fget", "fset"})  // of a method or a property
      if (py::hasattr(object, part)) lock_functions_in(object.attr(part));
  }
}

#ifdef Py_GIL_DISABLED
constexpr bool kHasGil = false;
#else
constexpr bool kHasGil = true;
#endif

}  // namespace

void lock_without_gil(py::handle module) {
  if (kHasGil) return;
  const py::cpp_function sample([] {});
  const PyMethodDef& definition = definition_of(sample);
  if (definition.ml_flags != (METH_FASTCALL | METH_KEYWORDS))
    throw py::import_error("halma cannot run without the GIL when it is built with this version of pybind11");
  dispatcher = function_cast<Dispatcher>(definition.ml_meth);
  core_lock = py::list().release().ptr();
  lock_functions_in(module);
}

WithoutGil::WithoutGil() {
  if (nesting == kDeepestNesting)
    throw StateError("callbacks have nested " + std::to_string(kDeepestNesting) + " long calls, which is the most");
  ++nesting;
  thread_state = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  take_gil();
  --nesting;
}

WithGil::WithGil() { take_gil(); }

WithGil::~WithGil() { thread_state = PyEval_SaveThread(); }

py::object call_python(py::handle function, const py::tuple& arguments) {
  PyObject* result = nullptr;
  run_or_sleep([&] { result = PyObject_CallObject(function.ptr(), arguments.ptr()); });
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

void check_signals() {
  const WithGil gil;
  int status = 0;
  run_or_sleep([&] { status = PyErr_CheckSignals(); });
  if (status != 0) throw py::error_already_set();
}

}  // namespace halma::bindings

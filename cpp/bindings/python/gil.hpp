// Giving up the GIL and calling back into Python. Use these, not pybind11's guards: once the interpreter is exiting,
// Python ends a daemon thread that asks for the GIL by unwinding its stack, and those guards then abort the process.
#pragma once

#include <pybind11/critical_section.h>
#include <pybind11/pybind11.h>
#include <pybind11/typing.h>

namespace halma::bindings {

namespace py = pybind11;

// For the length of a long call into the core.
class WithoutGil {
 public:
  WithoutGil();
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
};

// Within a WithoutGil, and on its thread.
class WithGil {
 public:
  WithGil();
  ~WithGil();
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
};

// Free-threaded Python has no GIL, so there a critical section on one object stands in for it in every function of the
// module. Like the GIL it is given up within a WithoutGil, so long calls run in parallel, as does all Python code.
inline PyObject* core_lock = nullptr;  // stays null where there is a GIL
// Call it once everything has been bound.
void lock_without_gil(py::handle module);

template <typename To, typename From>
To function_cast(From function) {
  return reinterpret_cast<To>(reinterpret_cast<void (*)()>(function));
}

// Needs the GIL.
py::object call_python(py::handle function, const py::tuple& arguments);

// These two are for use within a WithoutGil. The first is the Poll that lets Ctrl-C through.
void check_signals();

template <typename... Arguments>
void call_back(py::handle function, const Arguments&... arguments) {
  const WithGil gil;
  call_python(function, py::make_tuple(arguments...));
}

}  // namespace halma::bindings

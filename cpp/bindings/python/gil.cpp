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

}  // namespace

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

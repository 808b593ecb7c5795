#include <cstring>
#include <exception>
#include <utility>

#include "bindings.hpp"
#include "halma/error.hpp"
#include "support/memory.hpp"

namespace halma::bindings {
namespace {

void raise(const char* kind, const Error& error) {
  const char* message = error.what();
  const auto text = py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(message, static_cast<py::ssize_t>(std::strlen(message)), "replace"));
  py::set_error(py::module_::import("halma.errors").attr(kind), text);
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const VariantError& error) {
    raise("VariantError", error);
  } catch (const FenError& error) {
    raise("FenError", error);
  } catch (const MoveError& error) {
    raise("MoveError", error);
  } catch (const StateError& error) {
    raise("StateError", error);
  } catch (const ArgumentError& error) {
    raise("ArgumentError", error);
  } catch (const FileError& error) {
    raise("FileError", error);
  } catch (const Error& error) {
    raise("HalmaError", error);
  }
}

}  // namespace

}  // namespace halma::bindings

PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {
  using namespace halma::bindings;
  module.doc() = "The C++ core. It is private: use the halma package.";
  py::register_local_exception_translator(translate);
  bind_move(module);
  bind_board(module);
  bind_solve(module);
  bind_prove(module);
  bind_transfer(module);
  bind_book(module);
  bind_search(module);
  bind_record(module);
  bind_review(module);
  bind_describe(module);
  bind_train(module);
  bind_ugi(module);
  bind_envs(module);
  module.def("available_memory", halma::available_memory);
  lock_without_gil(module);
}

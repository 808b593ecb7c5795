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

int encode(const Geometry& geometry, Move move) {
  const auto number = [&](Square square) { return 16 * geometry.label(square).rank + geometry.label(square).file; };
  return move.is_pass() ? 0 : 512 * number(move.from) + number(move.to);
}

Move decode(const Geometry& geometry, int code) {
  if (code == 0) return {};
  const Label from{code / 512 % 16, code / 512 / 16};
  const Label to{code % 16, code % 512 / 16};
  const auto find = [&](Label label) {
    if (const auto square = geometry.at(label)) return *square;
    throw MoveError("illegal move " + from.text() + "-" + to.text() + ": this board has no square " + label.text());
  };
  return {find(from), find(to)};
}

}  // namespace halma::bindings

PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {
  using namespace halma::bindings;
  module.doc() = "The C++ core. It is private: use the halma package.";
  py::register_local_exception_translator(translate);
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

// A pybind11 class whose objects users hold directly. Its members take a few nanoseconds, and pybind11's dispatch would
// take many times that, so they are CPython's own descriptors, which the interpreter calls as it calls those of a list.
// Their docstrings and types are in the Python class of the same name: see halma/_support/_native.py.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "gil.hpp"

namespace halma::bindings {

// Runs a body on behalf of CPython, which takes a new reference, or null for an error.
template <typename Body>
PyObject* run_for_python(Body body) {
  const py::scoped_critical_section lock(core_lock);
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      Py_RETURN_NONE;
    } else if constexpr (std::is_base_of_v<py::object, decltype(body())>) {
      return body().release().ptr();
    } else {
      return py::cast(body()).release().ptr();
    }
  } catch (const std::exception&) {
    py::detail::try_translate_exceptions();
    return nullptr;
  }
}

template <typename... Arguments>
py::object call_function(const char* module, const char* name, const Arguments&... arguments) {
  return call_python(py::module_::import(module).attr(name), py::make_tuple(arguments...));
}

template <typename T>
class NativeClass {
 public:
  // `home` is the module in which users and pickles find it.
  template <typename SetSlots>
  NativeClass(const py::module_& module, const char* name, const char* home, SetSlots set_slots) {
    const auto set_up = [&](PyHeapTypeObject* made) {
      made->ht_type.tp_new = PyBaseObject_Type.tp_new;  // pickles of protocols 0 and 1 call object.__new__
      made->ht_type.tp_dealloc = [](PyObject* self) { py::detail::pybind11_object_dealloc(&laid_out(self).ob_base); };
      set_slots(made->ht_type);
    };
    // The plain metaclass lets a subclass have other bases, such as an abstract one.
    py::class_<T, Holder> bound(module, name, py::metaclass(reinterpret_cast<PyObject*>(&PyType_Type)),
                                py::custom_type_setup(set_up));
    bound.attr("__module__") = home;
    bound.attr("__name__") = name;                // which drops the private module from CPython's messages
    py::delattr(bound, "_pybind11_conduit_v1_");  // which would take an object that is not laid out
    type_ = reinterpret_cast<PyTypeObject*>(bound.release().ptr());
  }

  static bool is_instance(py::handle object) { return PyObject_TypeCheck(object.ptr(), type_) != 0; }

  // Of an instance.
  static T& value(py::handle object) {
    T* const found = find(object);
    if (found == nullptr) refuse_blank(object);
    return *found;
  }

  // What __init__ does. It may be called again.
  static void set_up(py::handle object, T value) {
    if (!is_instance(object)) throw py::type_error(std::string("this is not a ") + type_->tp_name);
    if (T* const found = find(object)) {
      std::swap(*found, value);
      return;
    }
    py::detail::instance& instance = laid_out(object);
    if (!instance.simple_layout) throw py::type_error("a class cannot have two bases that pybind11 has made");
    // No C++ pointer is ever cast back to its object, so the object need not enter pybind11's registry.
    py::detail::value_and_holder held = instance.get_value_and_holder();
    held.value_ptr() = std::construct_at(&held.holder<Holder>(), std::make_unique<T>(std::move(value)))->get();
    held.set_holder_constructed();
  }

  static py::object make(T value, PyTypeObject* type = type_) {
    auto object = py::reinterpret_steal<py::object>(type->tp_alloc(type, 0));
    if (!object) throw py::error_already_set();
    set_up(object, std::move(value));
    return object;
  }

  // Each function is a lambda without captures. It takes the value, or else the object.
  template <typename Function>
  NativeClass& property(const char* name, Function /*function*/) {
    static PyGetSetDef definition{name, [](PyObject* self, void*) { return call<Function>(self); }, nullptr, nullptr,
                                  nullptr};
    return add(name, PyDescr_NewGetSet(type_, &definition));
  }

  template <typename Function>
  NativeClass& method(const char* name, Function /*function*/) {
    static PyMethodDef definition{name, [](PyObject* self, PyObject*) { return call<Function>(self); }, METH_NOARGS,
                                  nullptr};
    return add(name, PyDescr_NewMethod(type_, &definition));
  }

  // The parameter has a `kName`, says whether it `kIsOptional`, and can `read` its argument.
  template <typename Parameter, typename Function>
  NativeClass& method(const char* name, const Parameter& /*parameter*/, Function /*function*/) {
    static PyMethodDef definition{name, function_cast<PyCFunction>(call_with<Parameter, Function>),
                                  METH_FASTCALL | METH_KEYWORDS, nullptr};
    return add(name, PyDescr_NewMethod(type_, &definition));
  }

  template <typename Function>
  static PyObject* call(PyObject* self) {
    return run_for_python([&] {
      if constexpr (std::is_invocable_v<Function, T&>)
        return Function{}(value(self));
      else
        return Function{}(py::handle(self));
    });
  }

 private:
  using Holder = std::unique_ptr<T>;

  static py::detail::instance& instance_of(py::handle object) {
    return *reinterpret_cast<py::detail::instance*>(object.ptr());
  }

  static py::detail::instance& laid_out(py::handle object) {
    py::detail::instance& instance = instance_of(object);
    if (!instance.owned) instance.allocate_layout();
    return instance;
  }

  static T* find(py::handle object) {
    const py::detail::instance& instance = instance_of(object);
    return instance.simple_layout ? static_cast<T*>(instance.simple_value_holder[0]) : nullptr;
  }

  [[noreturn]] PYBIND11_NOINLINE static void refuse_blank(py::handle object) {
    throw py::attribute_error(std::string("this ") + Py_TYPE(object.ptr())->tp_name +
                              " was never initialised: its __init__ has not run");
  }

  template <typename Parameter, typename Function>
  static PyObject* call_with(PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
    const Py_ssize_t given = count + (keywords == nullptr ? 0 : PyTuple_GET_SIZE(keywords));
    if (given > 1 || (given == 0 && !Parameter::kIsOptional) ||
        (given > count && PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(keywords, 0), Parameter::kName) != 0))
      return PyErr_Format(PyExc_TypeError, "this method takes one argument, '%s'", Parameter::kName);
    return run_for_python([&] {
      // Reading may run Python code, which may set the object up anew.
      const auto argument = Parameter::read(value(self), given == 0 ? Py_None : arguments[0]);
      return Function{}(value(self), argument);
    });
  }

  NativeClass& add(const char* name, PyObject* descriptor) {
    if (descriptor == nullptr) throw py::error_already_set();
    py::setattr(reinterpret_cast<PyObject*>(type_), name, py::reinterpret_steal<py::object>(descriptor));
    return *this;
  }

  static inline PyTypeObject* type_ = nullptr;
};

}  // namespace halma::bindings

#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/support/input_error.hpp"
#include "core/support/json.hpp"

namespace orbital::python {

namespace py = pybind11;

void bind_games(py::module_& module);
void bind_batch(py::module_& module);
void bind_python_games(py::module_& module);
void bind_players(py::module_& module);
void bind_samples(py::module_& module);

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

inline std::string shown(py::handle value) { return quote(py::str(value).cast<std::string>()); }

inline py::object from_json(const Json& json) {
  return py::module_::import("json").attr("loads")(json_line(json));
}

/// For a class whose objects only Orbital makes: one that Python made would hold nothing.
inline py::custom_type_setup made_by_orbital() {
  return py::custom_type_setup(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
}

/// Whatever NumPy reads as real numbers. `what` names it in errors.
inline Floats floats_of(py::handle value, const std::string& what) {
  const py::array array = py::array::ensure(value);
  if (!array || std::string_view("fiub").find(array.dtype().kind()) == std::string_view::npos) {
    throw InputError(what + " must be an array of real numbers, not " + shown(value));
  }
  return {array};
}

inline void expect_shape(const py::array& array, const std::vector<py::ssize_t>& shape,
                         const std::string& what) {
  if (std::vector(array.shape(), array.shape() + array.ndim()) == shape) return;
  throw InputError(what + " must have the shape " +
                   py::str(py::tuple(py::cast(shape))).cast<std::string>() + ", not " +
                   py::str(array.attr("shape")).cast<std::string>());
}

}  // namespace orbital::python

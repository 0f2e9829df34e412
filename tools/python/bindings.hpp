#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "core/encoding.hpp"
#include "core/evaluator.hpp"
#include "core/support/input_error.hpp"
#include "core/support/json.hpp"
#include "training/config/config_file.hpp"
#include "training/loop/user_learner.hpp"

namespace orbital::python {

/// Runs `work` without the GIL. Meanwhile the calling thread answers Ctrl-C, raises the work's
/// warnings, and runs its callbacks. Returns what it printed.
std::string long_call(const std::function<void()>& work);

/// Runs `work` on this thread with the GIL, and then raises its warnings.
void short_call(const std::function<void()>& work);

/// Cancels the long calls under way when Python exits, and waits for them. They raise SystemExit,
/// as does any later one on another thread.
void end_long_calls();

/// Runs `callback` with the GIL on the thread that made the long call, where the user's settings
/// such as `torch.no_grad` hold. Any thread of the call may use this.
void on_callers_thread(const std::function<void()>& callback);

namespace py = pybind11;

void bind_games(py::module_& module);
void bind_batch(py::module_& module);
void bind_python_games(py::module_& module);
void bind_players(py::module_& module);
void bind_samples(py::module_& module);
void bind_jobs(py::module_& module);

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

inline std::string shown(py::handle value) { return quote(py::str(value).cast<std::string>()); }

/// Bytes that are not UTF-8 are replaced, as a message may quote any.
inline py::object text_of(const std::string& bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

/// Converts as `json.loads` would, but runs no Python code, in which an exiting interpreter could
/// end the thread under these frames.
inline py::object from_json(const Json& json) {
  if (json.is_object()) {
    py::dict fields;
    for (const auto& field : json.items()) fields[text_of(field.key())] = from_json(field.value());
    return fields;
  }
  if (json.is_array()) {
    py::list values;
    for (const Json& value : json) values.append(from_json(value));
    return values;
  }
  if (json.is_string()) return text_of(json.get_ref<const std::string&>());
  if (json.is_boolean()) return py::bool_(json.get<bool>());
  if (json.is_number_unsigned()) return py::int_(json.get<std::uint64_t>());
  if (json.is_number_integer()) return py::int_(json.get<std::int64_t>());
  if (json.is_number() && std::isfinite(json.get<double>())) return py::float_(json.get<double>());
  return py::none();
}

/// Keeps Python from constructing a class, since an object that Python made would hold nothing.
inline py::custom_type_setup made_by_orbital() {
  return py::custom_type_setup(
      [](PyHeapTypeObject* type) { type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
}

/// Accepts whatever NumPy reads as real numbers. `what` names the value in errors.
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

/// The evaluators call `function` with up to about `batch` positions, only within a `long_call`.
EvaluatorFactory function_evaluators(const Game& game, const py::object& function, int batch);

/// Returns the evaluators' chances of a win, a loss and each step in a few fixed positions. Like
/// any use of a function's evaluators, it must be within a `long_call`.
std::vector<float> fixed_answers(const Game& game, const EvaluatorFactory& evaluators);

/// The result may be copied and destroyed on threads without the GIL.
inline std::shared_ptr<py::object> shared_object(const py::object& object) {
  return {new py::object(object), [](py::object* last) {
            const py::gil_scoped_acquire held;
            delete last;
          }};
}

/// Wraps a `Learner` of orbital/_learner.py, for use within a `long_call`. None gives null.
std::shared_ptr<UserLearner> user_learner(const py::object& learner);

using NamedArrays = std::map<std::string, py::object>;

/// Takes a value for each of the model's tensors. The model is then no longer calibrated.
void set_parameters(Model& model, const NamedArrays& given);

/// Returns the arrays of `orbital.Arrays`. The samples' groups become the array `group_name`.
py::dict sample_arrays(const Game& game, std::span<const DrawnSample> rows, const char* group_name);

/// Reads a config's keys and values from a dictionary, whose sections may be nested.
void add_overrides(const py::handle& given, std::vector<Override>& overrides,
                   const std::string& section = "");

/// The shape is [count, plane, row, column].
std::vector<std::ptrdiff_t> observations_shape(const Layout& layout, std::size_t count);

/// Writes a 0 or a 1 for each of the layout's inputs, from an `Encoding`'s words.
void write_observation(const std::uint64_t* words, const Layout& layout, float* out);

}  // namespace orbital::python

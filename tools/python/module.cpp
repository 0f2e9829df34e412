#include <system_error>

#include "core/plugins/plugin.hpp"
#include "tools/cli/command.hpp"
#include "tools/program.hpp"
#include "tools/python/bindings.hpp"

namespace orbital::python {
namespace {

using Words = std::vector<std::string>;

/// Returns what the command printed.
py::bytes command(Words words) {
  words.insert(words.begin(), "orbital");
  return long_call([&] { run_command(words); });
}

void raise(PyObject* type, const std::exception& error) {
  PyErr_SetObject(type, text_of(error.what()).ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    raise(PyExc_ValueError, error);
  } catch (const std::system_error& error) {
    raise(PyExc_OSError, error);
  }
}

/// Makes a function of the module raise its warnings in Python.
void make_short_call(py::module_& module, const char* name) {
  const py::object function = module.attr(name);
  module.attr(name) = py::cpp_function([function](const py::args& arguments) {
    py::object answer;
    short_call([&] { answer = function(*arguments); });
    return answer;
  });
}

void bind_commands(py::module_& module) {
  module.def("command", command);
  module.def("main", [](const Words& words) {
    const py::gil_scoped_release released;
    std::vector<const char*> argv{"orbital"};
    for (const std::string& word : words) argv.push_back(word.c_str());
    return run_program(static_cast<int>(argv.size()), argv.data());
  });
  module.def("load_plugin", [](const std::string& file) {
    Words names;
    long_call([&] { names = load_plugin(file); });
    return names;
  });
  module.def("load_plugins_of_environment", [] { long_call(load_plugins_of_environment); });
  module.def("end_long_calls", end_long_calls);
}

}  // namespace
}  // namespace orbital::python

PYBIND11_MODULE(_core, module) {
  using namespace orbital::python;
  py::register_local_exception_translator(translate);
  module.attr("VERSION") = ORBITAL_VERSION;
  module.attr("TORCH_VERSION") = ORBITAL_TORCH_VERSION;
  bind_games(module);
  bind_batch(module);
  bind_python_games(module);
  bind_players(module);
  bind_samples(module);
  bind_jobs(module);
  bind_commands(module);
  for (const char* name :
       {"add_python_game", "checkpoint_player", "find_game", "function_player", "read_state"})
    make_short_call(module, name);
}

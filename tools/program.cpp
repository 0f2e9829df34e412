#include "tools/program.hpp"

#include <algorithm>
#include <new>

#include <CLI/CLI.hpp>

#include "core/plugins/plugin.hpp"
#include "core/support/input_error.hpp"
#include "core/support/interrupt.hpp"
#include "core/support/log.hpp"
#include "core/support/parallel.hpp"
#include "nn/inference/inference.hpp"
#include "nn/inference/int8/kernel_choice.hpp"
#include "tools/cli/command.hpp"
#include "tools/dispatch.hpp"
#include "training/cluster/link.hpp"

namespace orbital {
namespace {

struct NamedCommand {
  std::string name;
  CommandPointer (*create)();
};

const std::vector<NamedCommand>& all_commands() {
  static const std::vector<NamedCommand> commands{{"train", train_command},
                                                  {"learn", learn_command},
                                                  {"selfplay", selfplay_command},
                                                  {"tournament", tournament_command},
                                                  {"ratings", ratings_command},
                                                  {"openings", openings_command},
                                                  {"analyse", analyse_command},
                                                  {"export", export_command},
                                                  {"score", score_command},
                                                  {"solve", solve_command},
                                                  {"play", play_command},
                                                  {"engine", engine_command},
                                                  {"show", show_command},
                                                  {"perft", perft_command},
                                                  {"bench", bench_command},
                                                  {"games", games_command},
                                                  {"check", check_command},
                                                  {"inspect", inspect_command},
                                                  {"experiment", experiment_command},
                                                  {"balance", balance_command},
                                                  {"serve", serve_command}};
  return commands;
}

/// Prints the closing text as it is written; CLI11 would wrap its tables and examples.
class HelpFormatter final : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string closing) : closing_(std::move(closing)) {}

  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    return Formatter::make_help(app, std::move(name), mode) + closing_;
  }

 private:
  std::string closing_;
};

class Cli11Arguments final : public Arguments {
 public:
  explicit Cli11Arguments(CLI::App& app) : app_(app) {}

  void describe(const std::string& summary, const std::string& example,
                const std::string& details) override {
    app_.description(summary);
    app_.formatter(std::make_shared<HelpFormatter>((details.empty() ? "" : "\n" + details) +
                                                   "\nExample:\n  orbital " + example + "\n"));
  }

  void flag(const std::string& name, bool& target, const std::string& help) override {
    app_.add_flag(name, target, help);
  }

  void option(const std::string& name, const std::string& value_name, const std::string& help,
              Store store) override {
    CLI::Option* added = add(name, help, std::move(store))->type_name(value_name);
    if (value_name.starts_with('[')) added->expected(0, 1);
  }

  void positional(const std::string& name, Count count, const std::string& help,
                  Store store) override {
    CLI::Option* added = add(name, help, std::move(store))->type_name("");
    added->required(count == Count::One);
    if (count == Count::Any)
      added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }

 private:
  CLI::Option* add(const std::string& name, const std::string& help, Store store) {
    const CLI::callback_t store_each = [store = std::move(store)](const CLI::results_t& values) {
      std::ranges::for_each(values, store);
      return true;
    };
    return app_.add_option(name, store_each, help);
  }

  CLI::App& app_;
};

void refuse_unknown_command(std::string_view word) {
  std::vector<std::string> names;
  for (const NamedCommand& command : all_commands()) names.push_back(command.name);
  if (word.starts_with('-') || word == "analyze" || std::ranges::count(names, word) > 0) return;
  throw InputError("unknown command " + quote(word) + "; " + suggestion(word, names));
}

void declare_plugins(CLI::App& parser, std::vector<std::string>& files) {
  parser
      .add_option("--plugin", files,
                  "Add the games of this .cpp or .so file, as ORBITAL_PLUGINS does")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

}  // namespace

int run_command(int argc, const char* const* argv) {
  CLI::App app("Trains, rates and analyses game-playing agents by self-play.", "orbital");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", [] {
    return std::string("Orbital " ORBITAL_VERSION ", LibTorch ") + torch_inference().version +
           ", int8 kernel " + int8::chosen_kernel().name;
  });
  std::vector<std::string> plugins;
  std::vector<std::pair<CLI::App*, CommandPointer>> commands;
  for (const NamedCommand& named : all_commands()) {
    auto& [parser, command] = commands.emplace_back(app.add_subcommand(named.name), named.create());
    if (named.name == "analyse") parser->alias("analyze");
    Cli11Arguments arguments(*parser);
    command->declare(arguments);
    declare_plugins(*parser, plugins);
  }
  app.formatter(std::make_shared<HelpFormatter>("\nExample:\n  orbital train neutron\n"));

  if (argc > 1) refuse_unknown_command(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : std::string(argv[1]) + " ";
    throw InputError(printable(error.what()) + "\nsee `orbital " + command + "--help`");
  }
  for (const auto& [parser, command] : commands) {
    if (!parser->parsed()) continue;
    if (parser->get_name() != "train" && parser->get_name() != "engine" && launched_tasks() > 1) {
      warn("only `train` shares its work among ranks; here each of them does all of it");
    }
    load_plugins_of_environment();
    for (const std::string& file : plugins) load_plugin(file);
    command->command_line.assign(argv, argv + argc);
    return command->run();
  }
  note(app.help());
  return BadInput;
}

int run_program(int argc, const char* const* argv) {
  keep_libraries_single_threaded();
  exit_on_interrupt();
  try {
    return run_command(argc, argv);
  } catch (const InputError& error) {
    note(std::string("error: ") + error.what());
    return BadInput;
  } catch (const std::bad_alloc&) {
    note("error: out of memory; lower --memory, or the network's size or replay.window");
  } catch (const std::exception& error) {
    note(std::string("error: ") + error.what());
  }
  return Failed;
}

}  // namespace orbital

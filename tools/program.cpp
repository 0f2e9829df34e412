#include "tools/program.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <span>

#include <CLI/CLI.hpp>

#include "core/plugins/plugin.hpp"
#include "core/support/character_sets.hpp"
#include "core/support/input_error.hpp"
#include "core/support/interrupt.hpp"
#include "core/support/log.hpp"
#include "core/support/parallel.hpp"
#include "nn/inference/inference.hpp"
#include "nn/inference/int8/backend.hpp"
#include "tools/cli/command.hpp"
#include "training/cluster/link.hpp"

namespace orbital {
namespace {

struct Command {
  const char* name;
  ExitStatus (*run)(Arguments&);
  const char* summary;
};

constexpr std::array kCommands{
    Command{"train", train_command, "Train an agent by self-play, or resume a run"},
    Command{"learn", learn_command, "Train a model on recorded games"},
    Command{"selfplay", selfplay_command,
            "Let a player play itself, and sum up how the rules play"},
    Command{"tournament", tournament_command,
            "Play every player against every other, and rate them"},
    Command{"ratings", ratings_command, "Rate players by their recorded games"},
    Command{"openings", openings_command, "Write different openings whose result is most in doubt"},
    Command{"analyse", analyse_command, "Analyse a position, or review a game"},
    Command{"export", export_command, "Write a model for other programs"},
    Command{"score", score_command, "Measure a player against solved positions"},
    Command{"solve", solve_command, "Give exact values, or make a suite of solved positions"},
    Command{"play", play_command, "Play a game in the terminal"},
    Command{"engine", engine_command,
            "Speak the Universal Game Interface, or the Go Text Protocol, on standard input and "
            "output"},
    Command{"show", show_command, "Draw a position, with its legal steps"},
    Command{"perft", perft_command, "Count the sequences of legal steps"},
    Command{"bench", bench_command,
            "Measure the back ends, the rules, the search and where a generation's time goes"},
    Command{"games", games_command, "List the games and their options"},
    Command{"check", check_command,
            "Test a game against the game contract, or a GPU against the CPU"},
    Command{"inspect", inspect_command, "Describe a model"},
    Command{"experiment", experiment_command,
            "Train variants of a config on equal budgets, and compare them"},
    Command{"balance", balance_command,
            "Train an agent for each game, and show how even, drawish and long it is"},
    Command{"serve", serve_command,
            "Play and analyse in a web browser, and read the runs' reports"},
};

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

/// Returns false if the user asked for help or for the version, which it has then printed.
bool parse_words(CLI::App& app, std::span<const std::string> words) {
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
    return true;
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "\nsee `" + app.get_name() + " --help`");
  }
}

class Cli11Arguments final : public Arguments {
 public:
  /// Is thrown by `parse` once it has printed the command's help.
  struct HelpShown : std::exception {};

  Cli11Arguments(const Command& command, std::vector<std::string> words)
      : app_(command.summary, std::string("orbital ") + command.name), words_(std::move(words)) {}

  void describe(const std::string& example, const std::string& details) override {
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

  void parse() override {
    std::vector<std::string> plugins;
    app_.add_option("--plugin", plugins,
                    "Add the games of this .cpp or .so file, as ORBITAL_PLUGINS does")
        ->type_name("FILE")
        ->allow_extra_args(false);
    std::string character_set = kUtf8;
    app_.add_option("--encoding", character_set,
                    "The character set of input files that name none (default UTF-8)")
        ->type_name("NAME");
    if (!parse_words(app_, std::span(words_).subspan(2))) throw HelpShown();
    encoding_.emplace(character_set);
    load_plugins_of_environment();
    for (const std::string& file : plugins) load_plugin(file);
  }

  const std::vector<std::string>& command_line() const override { return words_; }

 private:
  CLI::Option* add(const std::string& name, const std::string& help, Store store) {
    const CLI::callback_t store_each = [store = std::move(store)](const CLI::results_t& values) {
      std::ranges::for_each(values, store);
      return true;
    };
    return app_.add_option(name, store_each, help);
  }

  CLI::App app_;
  std::vector<std::string> words_;
  std::optional<InputEncoding> encoding_;
};

/// Answers a command line that names no command.
ExitStatus show_overview(const std::vector<std::string>& words) {
  CLI::App app("Trains, rates and analyses game-playing agents by self-play.", "orbital");
  app.set_version_flag("--version", [] {
    return std::string("Orbital " ORBITAL_VERSION ", LibTorch ") + torch_inference().version +
           ", int8 kernel " + int8::chosen_kernel().name;
  });
  std::vector<std::string> names;
  for (const Command& command : kCommands)
    app.add_subcommand(names.emplace_back(command.name), command.summary);
  app.formatter(std::make_shared<HelpFormatter>("\nExample:\n  orbital train neutron\n"));
  if (words.size() > 1 && !words[1].starts_with('-'))
    throw InputError("unknown command " + quote(words[1]) + "; " + suggestion(words[1], names));
  if (!parse_words(app, std::span(words).subspan(1))) return Done;
  note(app.help());
  return BadInput;
}

}  // namespace

int run_command(const std::vector<std::string>& words) {
  std::string name = words.size() > 1 ? words[1] : "";
  if (name == "analyze") name = "analyse";
  const auto* command = std::ranges::find(kCommands, name, &Command::name);
  if (command == kCommands.end()) return show_overview(words);
  if (name != "train" && name != "engine" && launched_tasks() > 1)
    warn("only `train` shares its work among ranks; here each of them does all of it");
  try {
    Cli11Arguments arguments(*command, words);
    return command->run(arguments);
  } catch (const Cli11Arguments::HelpShown&) {
    return Done;
  }
}

int run_program(int argc, const char* const* argv) {
  keep_libraries_single_threaded();
  exit_on_interrupt();
  try {
    return run_command({argv, argv + argc});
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

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/support/text.hpp"

namespace orbital {

enum ExitStatus { Done = 0, Failed = 1, BadInput = 2 };

/// Commands declare their arguments here, which keeps CLI11, slow to compile, in one file.
class Arguments {
 public:
  using Store = std::function<void(const std::string&)>;
  enum class Count { Optional, One, Any };

  virtual ~Arguments() = default;

  /// Sets what `--help` says beside the arguments.
  virtual void describe(const std::string& example, const std::string& details = "") = 0;
  virtual void flag(const std::string& name, bool& target, const std::string& help) = 0;
  /// A `value_name` in brackets may be left out, and `store` then gets empty text.
  virtual void option(const std::string& name, const std::string& value_name,
                      const std::string& help, Store store) = 0;
  virtual void positional(const std::string& name, Count count, const std::string& help,
                          Store store) = 0;

  /// Stores what the user typed in all that has been declared, and loads any plugins.
  virtual void parse() = 0;
  /// The program's name comes first.
  virtual const std::vector<std::string>& command_line() const = 0;

  template <class Text>
  void required(const std::string& name, Text& target, const std::string& help) {
    positional(name, Count::One, help, store_in(target));
  }
  template <class Text>
  void optional(const std::string& name, Text& target, const std::string& help) {
    positional(name, Count::Optional, help, store_in(target));
  }
  template <class List>
  void list(const std::string& name, List& target, const std::string& help) {
    positional(name, Count::Any, help,
               [&target](const std::string& value) { target.emplace_back(value); });
  }
  template <class Text>
  void text(const std::string& name, const std::string& value_name, Text& target,
            const std::string& help) {
    option(name, value_name, help, store_in(target));
  }
  template <class Integer>
  void integer(const std::string& name, Integer& target, IntegerRange range,
               const std::string& help) {
    option(name, "N", help, [name, &target, range](const std::string& value) {
      target = read_integer(name, value, range.low, range.high);
    });
  }
  template <class Number>
  void seconds(Number& target, const std::string& help) {
    option("--seconds", "S", help, [&target](const std::string& value) {
      target = read_number("--seconds", value, 0.001, 1e7);
    });
  }

 private:
  template <class Text>
  static Store store_in(Text& target) {
    return [&target](const std::string& value) { target = value; };
  }
};

ExitStatus train_command(Arguments& arguments);
ExitStatus learn_command(Arguments& arguments);
ExitStatus selfplay_command(Arguments& arguments);
ExitStatus tournament_command(Arguments& arguments);
ExitStatus ratings_command(Arguments& arguments);
ExitStatus openings_command(Arguments& arguments);
ExitStatus analyse_command(Arguments& arguments);
ExitStatus export_command(Arguments& arguments);
ExitStatus score_command(Arguments& arguments);
ExitStatus solve_command(Arguments& arguments);
ExitStatus play_command(Arguments& arguments);
ExitStatus engine_command(Arguments& arguments);
ExitStatus show_command(Arguments& arguments);
ExitStatus perft_command(Arguments& arguments);
ExitStatus bench_command(Arguments& arguments);
ExitStatus games_command(Arguments& arguments);
ExitStatus check_command(Arguments& arguments);
ExitStatus inspect_command(Arguments& arguments);
ExitStatus experiment_command(Arguments& arguments);
ExitStatus balance_command(Arguments& arguments);
ExitStatus serve_command(Arguments& arguments);

/// Parses a command line, which starts with the program's name, and runs it. Unlike `run_program`,
/// it leaves signals and errors to its caller.
int run_command(const std::vector<std::string>& words);

}  // namespace orbital

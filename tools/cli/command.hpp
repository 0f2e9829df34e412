#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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
  virtual void describe(const std::string& summary, const std::string& example,
                        const std::string& details = "") = 0;
  virtual void flag(const std::string& name, bool& target, const std::string& help) = 0;
  /// A `value_name` in brackets may be left out, and `store` then gets empty text.
  virtual void option(const std::string& name, const std::string& value_name,
                      const std::string& help, Store store) = 0;
  virtual void positional(const std::string& name, Count count, const std::string& help,
                          Store store) = 0;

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
  template <class List>
  static Store append_to(List& target) {
    return [&target](const std::string& value) { target.emplace_back(value); };
  }

  template <class Text>
  static Store store_in(Text& target) {
    return [&target](const std::string& value) { target = value; };
  }
};

class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Arguments& arguments) = 0;
  virtual ExitStatus run() = 0;

  /// Holds the words as the user typed them, with the program's name.
  std::vector<std::string> command_line;
};

using CommandPointer = std::unique_ptr<Command>;

CommandPointer train_command();
CommandPointer learn_command();
CommandPointer selfplay_command();
CommandPointer tournament_command();
CommandPointer ratings_command();
CommandPointer openings_command();
CommandPointer analyse_command();
CommandPointer export_command();
CommandPointer score_command();
CommandPointer solve_command();
CommandPointer play_command();
CommandPointer engine_command();
CommandPointer show_command();
CommandPointer perft_command();
CommandPointer bench_command();
CommandPointer games_command();
CommandPointer check_command();
CommandPointer inspect_command();
CommandPointer experiment_command();
CommandPointer balance_command();
CommandPointer serve_command();

}  // namespace orbital

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/json.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"

namespace orbital {
namespace {

Json option_json(const Option& option) {
  Json json{{"key", option.key}, {"default", option.values.front()}, {"help", option.help}};
  if (option.kind == Option::Kind::Choice) json["values"] = option.values;
  if (option.kind == Option::Kind::Integer)
    json.update({{"low", option.low}, {"high", option.high}});
  return json;
}

std::string option_usage(const Option& option) {
  std::string usage =
      option.key + "=" +
      (option.kind == Option::Kind::Choice ? join(option.values, "|") : option.values.front());
  if (option.kind == Option::Kind::Integer)
    usage += fmt::format(" ({} to {})", option.low, option.high);
  return usage;
}

}  // namespace

ExitStatus games_command(Arguments& arguments) {
  arguments.describe("games");
  const bool json = parse_with_json(arguments);

  Json games = Json::array();
  std::string text;
  for (const GameInfo& info : registered_games()) {
    Json options = Json::array();
    text += bold(info.name) + ": " + info.summary + "\n";
    for (const Option& option : info.options) {
      options.push_back(option_json(option));
      text += fmt::format("  {:<38} {}\n", option_usage(option), option.help);
    }
    text += '\n';
    games.push_back({{"name", info.name},
                     {"summary", info.summary},
                     {"start", State(find_game(info.name)).text()},
                     {"options", options}});
  }
  print_line(
      json ? json_line({{"games", games}})
           : text +
                 "The first value is the default. Set options as in --game atoms:sacrifice=true.");
  return Done;
}

}  // namespace orbital

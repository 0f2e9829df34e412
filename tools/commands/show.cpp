#include "core/notation.hpp"
#include "core/records/json_record.hpp"
#include "tools/cli/common_options.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace orbital {
namespace {

/// The indices are [plane][row][column].
std::vector<std::vector<std::vector<int>>> input_of(const State& state) {
  const Layout& layout = state.game().layout();
  std::vector input(layout.planes.size(),
                    std::vector(layout.rows, std::vector<int>(layout.columns)));
  state.encoding().for_each_mark(
      [&](int plane, int cell) { input[plane][cell / layout.columns][cell % layout.columns] = 1; });
  return input;
}

std::map<std::string, Action> actions_of(const State& state) {
  std::map<std::string, Action> actions;
  if (state.is_chance()) return actions;
  for (const Action action : state.legal_actions()) actions[state.step_name(action)] = action;
  return actions;
}

std::string encoding_view(const State& state) {
  TextTable planes({"plane", "name", "rows, from row 0"}, "><<");
  const auto input = input_of(state);
  for (std::size_t plane = 0; plane < input.size(); ++plane) {
    std::vector<std::string> rows;
    for (const std::vector<int>& row : input[plane]) {
      std::string& text = rows.emplace_back();
      for (const int mark : row) text += mark == 0 ? '.' : '1';
    }
    planes.add({std::to_string(plane), state.game().layout().planes[plane], join(rows, "/")});
  }
  TextTable actions({"step", "policy index"}, "<>");
  for (const auto& [name, action] : actions_of(state)) actions.add({name, std::to_string(action)});
  return "\n" + planes.str() + "\n" + actions.str();
}

Json position_json(const State& state, bool encodes) {
  Json json{{"game", state.game().name()},
            {"position", state.text()},
            {"to_move", name_of(state.to_move())},
            {"legal", legal_step_names(state)},
            {"result", result_json({state})}};
  if (state.is_chance()) json["chances"] = chances_json(state);
  if (encodes) json.update({{"input", input_of(state)}, {"actions", actions_of(state)}});
  return json;
}

}  // namespace

ExitStatus show_command(Arguments& arguments) {
  bool encodes = false;
  PositionRequest position;
  std::optional<BatchRequest> batch;
  int threads = available_threads();
  arguments.describe("show --game gadis --moves \"a1-b1 cw\"");
  arguments.flag("--encode", encodes, "Add the network's input and each step's policy index");
  declare_position(arguments, position);
  declare_batch(arguments, batch);
  declare_threads(arguments, threads);
  const bool json = parse_with_json(arguments);

  if (batch) {
    return batch_status(
        answer_batch(*batch, position, nullptr, threads,
                     [&](const State& state, int) { return position_json(state, encodes); }));
  }

  const State state = position.state();
  if (json) {
    print_line(json_line(position_json(state, encodes)));
    return Done;
  }
  print(position_view(state));
  std::vector<std::string> steps = legal_step_names(state);
  for (std::string& step : steps) {
    if (state.is_chance()) step += " (" + percent(state.probability(parse_step(state, step))) + ")";
  }
  if (!steps.empty())
    print_line((state.is_chance() ? "chances: " : "legal steps: ") + join(steps, " "));
  if (encodes) print(encoding_view(state));
  return Done;
}

}  // namespace orbital

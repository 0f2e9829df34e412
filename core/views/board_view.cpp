#include "core/views/board_view.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/records/json_record.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

class Board {
 public:
  explicit Board(const State& state) : offers_(state.game().offers()) {
    const PositionText text = state.position_text();
    rows_ = static_cast<int>(text.rows.size());
    columns_ = static_cast<int>(text.rows.at(0).size());
    names_ = text.cell_names(offers_);
  }

  Json json(const State& state) const {
    const std::string pieces = pieces_of(state);
    Json cells = Json::array();
    for (int cell = 0; cell < std::ssize(names_); ++cell) {
      cells.push_back(
          {{"name", names_[cell]}, {"piece", pieces.substr(cell, 1)}, {"home", home_of(cell)}});
      if (std::ranges::count(offers_.marked_cells, names_[cell]) > 0) cells.back()["marked"] = true;
    }
    return {
        {"shape", offers_.has_rings ? "rings" : "grid"},
        {"surface", std::array{"chequered", "plain", "lines"}[static_cast<int>(offers_.surface)]},
        {"rows", rows_},
        {"columns", columns_},
        {"cells", cells},
        {"lines", state.position_text().line_ends(offers_)}};
  }

  /// A step's cells are those in its name, or else the one cell that it changes.
  Json step_json(State& state, Action action) const {
    const std::string name = state.step_name(action);
    Json step{{"name", name}, {"side", name_of(state.to_move())}, {"cells", cells_named_in(name)}};
    if (state.is_chance()) {
      step.update({{"cells", Json::array()}, {"probability", state.probability(action)}});
      return step;
    }
    if (!step["cells"].empty()) return step;
    if (offers_.turning_steps.contains(name)) {
      step["turn"] = {{"ring", state.position_text().phase.back() - 'a'},
                      {"by", offers_.turning_steps.at(name)}};
    } else if (const std::vector<int> changed = cells_changed_by(state, action);
               changed.size() == 1) {
      step["cells"] = changed;
      step["falls"] = parse_integer(name) == changed[0] % columns_ + 1;
    }
    return step;
  }

  /// Lists the pieces that the last step removed or turned, apart from the one that it moved away.
  /// A ring that turns carries along the losses of the step before.
  Json losses_json(State state, std::span<const Json> played) const {
    if (played.empty()) return Json::array();
    const Json& step = played.back();
    const std::string after = pieces_of(state);
    state.undo();
    if (step.contains("turn")) {
      Json carried = losses_json(state, played.first(played.size() - 1));
      for (Json& loss : carried) {
        const int cell = loss["cell"];
        const int column = (cell + step["turn"]["by"].get<int>() + columns_) % columns_;
        if (cell / columns_ == step["turn"]["ring"]) loss["cell"] = cell - cell % columns_ + column;
      }
      return carried;
    }
    std::string before = pieces_of(state);
    Json losses = Json::array();
    const std::vector<int> cells = step["cells"];
    // The piece that moved or was placed may itself have vanished.
    const char mover = name_of(state.to_move()).front();
    if (!cells.empty() && before[cells.back()] == '.' && after[cells.back()] == '.')
      before[cells.back()] = mover;
    for (int cell = 0; cell < std::ssize(before); ++cell) {
      const bool is_lost =
          before[cell] != '.' && std::tolower(before[cell]) != std::tolower(after.at(cell));
      if (is_lost && (cells.size() < 2 || cell != cells[0]))
        losses.push_back({{"cell", cell}, {"piece", before.substr(cell, 1)}});
    }
    return losses;
  }

  /// Says why a step is refused. Its key is the numbers of the cells, as they are picked.
  Json refusals_json(const State& state, const Remarks& remarks) const {
    Json refusals = Json::object();
    const auto refuse = [&](const std::string& name, const std::string& reason) {
      refusals[fmt::format("{}", fmt::join(cells_named_in(name), ","))] = reason;
    };
    if (state.finished()) return refusals;
    for (const auto& [name, reason] : remarks.refusals) refuse(name, reason);
    const ActionList legal = state.legal_actions();
    for (const Action action : state.actions_without_history()) {
      if (!legal.contains(action))
        refuse(state.step_name(action),
               "That would repeat a position, which the rules forbid here.");
    }
    return refusals;
  }

  std::vector<int> cells_called(const std::vector<std::string>& names) const {
    return cells_named_in(join(names, " "));
  }

 private:
  static std::string pieces_of(const State& state) { return join(state.position_text().rows, ""); }

  /// Returns the side whose home row or start cell this is, or null.
  Json home_of(int cell) const {
    if (cell >= std::ssize(offers_.homes) || offers_.homes[cell] == '.') return nullptr;
    return name_of(offers_.homes[cell] == 'W' ? Side::White : Side::Black);
  }

  std::vector<int> cells_named_in(const std::string& step) const {
    const std::string name = lower_case(step);
    std::vector<int> cells;
    for (std::size_t start = 0; start < name.size(); ++start) {
      const std::size_t end = name.find_first_not_of("0123456789", start + 1);
      const auto found = std::ranges::find(names_, name.substr(start, end - start));
      if (found != names_.end()) cells.push_back(static_cast<int>(found - names_.begin()));
    }
    return cells;
  }

  static std::vector<int> cells_changed_by(State& state, Action action) {
    const std::string before = pieces_of(state);
    state.play(action);
    const std::string after = pieces_of(state);
    state.undo();
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(before); ++cell) {
      if (before[cell] != after.at(cell)) cells.push_back(cell);
    }
    return cells;
  }

  GameOffers offers_;
  int rows_;
  int columns_;
  std::vector<std::string> names_;
};

std::string ending_in_words(const State& state, const Remarks& remarks) {
  const Result& result = *state.result();
  std::string why = remarks.ending.empty() ? replace_all(result.reason, "_", " ") : remarks.ending;
  if (result.reason == "repetition") why = "the position came up for the third time";
  if (result.reason == "turn_limit") why = "the last turn has been played";
  std::string count = remarks.count;
  if (count.empty() && result.winner && state.margin())
    count = fmt::format("{}", std::abs(*state.margin()));
  const char* winner = result.winner == Side::White ? "White wins" : "Black wins";
  return fmt::format("{}{}{}: {}.", result.winner ? winner : "A draw", count.empty() ? "" : " by ",
                     count, why);
}

}  // namespace

Json board_view(const State& state) {
  const Board board(state);
  State walk = state;
  Json legal = Json::array();
  for (const Action action : state.legal_actions()) legal.push_back(board.step_json(walk, action));
  Json played = Json::array();
  for (walk.rewind(0); walk.steps() < state.steps();) {
    const Action action = state.action_at(walk.steps());
    played.push_back(board.step_json(walk, action));
    walk.play(action);
  }
  const Remarks remarks = state.remarks();
  Json counters = Json::array();
  for (const auto& [name, values] : state.position_text().counters)
    counters.push_back({{"name", name}, {"values", values}});
  return {{"game", state.game().name()},
          {"position", state.text()},
          {"to_move", name_of(state.to_move())},
          {"phase", state.position_text().phase},
          {"is_chance", state.is_chance()},
          {"counters", counters},
          {"result", result_json({state})},
          {"board", board.json(state)},
          {"legal", legal},
          {"played", played},
          {"losses", board.losses_json(state, played.get_ref<const Json::array_t&>())},
          {"refusals", board.refusals_json(state, remarks)},
          {"marked", board.cells_called(remarks.cells)},
          {"standing", remarks.standing},
          {"task", state.finished() ? ending_in_words(state, remarks) : remarks.task}};
}

}  // namespace orbital

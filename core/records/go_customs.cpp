#include "core/records/go_customs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/registry.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// No board has as many points, so a larger komi decides no other game.
constexpr double kLargestKomi = 1000;

/// Finds the free cell that is farthest from the stones and from the edge.
int loneliest_cell(int size, const std::vector<int>& stones) {
  std::vector<int> room(static_cast<std::size_t>(size) * size);
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size;
    const int column = cell % size;
    const int from_edge = 1 + std::min({row, column, size - 1 - row, size - 1 - column});
    room[cell] = from_edge * from_edge * 2;
    for (const int stone : stones) {
      const int down = stone / size - row;
      const int across = stone % size - column;
      room[cell] = std::min(room[cell], down * down + across * across);
    }
  }
  return static_cast<int>(std::ranges::max_element(room) - room.begin());
}

}  // namespace

const Game& with_komi(const Game& go, double komi) {
  komi = std::clamp(komi, -kLargestKomi, kLargestKomi);
  return with_option(go, "komi", fmt::format("{}", (std::floor(komi) + std::ceil(komi)) / 2 + 0.0));
}

double komi_of(const Game& go) { return *parse_number(go.options().text("komi")); }

int most_fixed_handicap(int size) {
  if (size < 7) return 0;
  return size == 7 || size % 2 == 0 ? 4 : 9;
}

std::vector<int> handicap_cells(int size, int stones) {
  const int low = size < 13 ? 2 : 3;
  const int high = size - 1 - low;
  const int middle = size / 2;
  const auto at = [&](int row, int column) { return row * size + column; };
  std::vector cells{at(high, low),   at(low, high),    at(low, low),     at(high, high),
                    at(middle, low), at(middle, high), at(high, middle), at(low, middle)};
  const int fixed = std::min(stones, most_fixed_handicap(size));
  cells.resize(fixed);
  if (fixed >= 5 && fixed % 2 == 1) cells.back() = at(middle, middle);
  while (std::ssize(cells) < stones) cells.push_back(loneliest_cell(size, cells));
  return cells;
}

State handicap_start(const Game& go, const std::vector<int>& cells) {
  const int size = go.layout().rows;
  PositionText text = PositionText::empty(size, size, Side::White, "play");
  for (const int cell : cells) text.rows[cell / size][cell % size] = 'b';
  return {go, text.str()};
}

std::string stones_of(const State& state) { return join(state.position_text().rows, ""); }

int cell_named(const Game& game, std::string_view name) {
  const std::vector<std::string> names = game.offers().cell_names;
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) throw InputError(quote(name) + " is no point of the board");
  return static_cast<int>(found - names.begin());
}

Cells stones_named(const State& state, const std::vector<std::string>& names) {
  if (!is_go(state.game())) throw InputError("only Go has dead stones");
  Cells cells;
  for (const std::string& name : names) cells.insert(cell_named(state.game(), name));
  std::erase_if(cells, [stones = stones_of(state)](int cell) { return stones[cell] == '.'; });
  return cells;
}

std::vector<std::string> names_of(const Game& game, const Cells& cells) {
  const std::vector<std::string> all = game.offers().cell_names;
  std::vector<std::string> names;
  for (const int cell : cells) names.push_back(all[cell]);
  return names;
}

Cells region_at(const State& state, int first, std::string_view passable) {
  const int size = state.game().layout().rows;
  const std::string stones = stones_of(state);
  Cells region;
  for (std::vector open{first}; !open.empty();) {
    const int cell = open.back();
    open.pop_back();
    if (cell < 0 || cell >= size * size || passable.find(stones[cell]) == std::string_view::npos ||
        !region.insert(cell).second)
      continue;
    open.insert(open.end(), {cell - size, cell + size, cell % size > 0 ? cell - 1 : -1,
                             cell % size < size - 1 ? cell + 1 : -1});
  }
  return region;
}

std::vector<Cells> regions_of(const State& state, std::string_view kinds) {
  std::string left = stones_of(state);
  std::vector<Cells> regions;
  for (std::size_t first = 0; (first = left.find_first_of(kinds)) != std::string::npos;) {
    for (const int cell :
         regions.emplace_back(region_at(state, static_cast<int>(first), left.substr(first, 1))))
      left[cell] = ' ';
  }
  return regions;
}

void toggle_chain(const State& state, int cell, Cells& dead) {
  const bool was_dead = dead.contains(cell);
  for (const Cells& chain : chains_of(state)) {
    if (!chain.contains(cell)) continue;
    std::erase_if(dead, [&](int stone) { return chain.contains(stone); });
    if (!was_dead) dead.insert(chain.begin(), chain.end());
  }
}

State without_stones(const State& state, const Cells& dead, const std::string& phase) {
  PositionText text = state.position_text();
  for (const int cell : dead) text.rows[cell / text.rows.size()][cell % text.rows.size()] = '.';
  text.phase = phase;
  return {state.game(), text.str()};
}

std::string area_owners(const State& state) {
  const int size = state.game().layout().rows;
  std::string owners(state.game().layout().cells(), '.');
  for (const Side side : {Side::White, Side::Black}) {
    state.cell_targets(side).for_each_mark([&](int /*plane*/, int point) {
      owners[(size - 1 - point / size) * size + point % size] = name_of(side).front();
    });
  }
  return owners;
}

}  // namespace orbital

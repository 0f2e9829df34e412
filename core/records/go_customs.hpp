// People play Go with handicaps, and end it with dead stones on the board. The rules know neither.
// Cells are numbered as in a position's text, top row first.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/state.hpp"

namespace orbital {

inline bool is_go(const Game& game) { return game.offers().sgf_number == 1; }

/// Returns the game whose komi, in halves, gives every board the winner that `komi` would.
const Game& with_komi(const Game& go, double komi);
double komi_of(const Game& go);

/// Counts the stones for which GTP fixes the places.
int most_fixed_handicap(int size);
/// Places a handicap as GTP fixes it, and any further stones as far apart as they can be.
std::vector<int> handicap_cells(int size, int stones);
/// Returns the start with black stones on these cells, and White to move.
State handicap_start(const Game& go, const std::vector<int>& cells);

using Cells = std::set<int>;

/// Returns a character for each cell: `w`, `b` or `.`.
std::string stones_of(const State& state);
/// Throws an InputError unless `name` is a point of the board.
int cell_named(const Game& game, std::string_view name);
/// Leaves out the points that are empty. Throws an InputError unless the game is Go.
Cells stones_named(const State& state, const std::vector<std::string>& names);
std::vector<std::string> names_of(const Game& game, const Cells& cells);

/// Finds the cells that `first` reaches over those whose character is among `passable`.
Cells region_at(const State& state, int first, std::string_view passable);
/// Lists the connected cells of one character, for each of `kinds`.
std::vector<Cells> regions_of(const State& state, std::string_view kinds);
inline std::vector<Cells> chains_of(const State& state) { return regions_of(state, "wb"); }
/// Adds the chain on `cell` to `dead`, or takes it out. An empty cell changes nothing.
void toggle_chain(const State& state, int cell, Cells& dead);

/// Returns the board without its `dead` stones, in a phase of Go's positions.
State without_stones(const State& state, const Cells& dead, const std::string& phase = "ended");
/// Returns the owner of each cell if the game ended now: `w`, `b` or `.`.
std::string area_owners(const State& state);

}  // namespace orbital

#include "core/records/sgf.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/records/sgf_syntax.hpp"
#include "core/records/variations.hpp"
#include "core/registry.hpp"
#include "core/support/log.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

/// Fox writes its komi in hundredths. No game is played with a whole komi as large as this.
constexpr double kLeastKomiInHundredths = 200;

/// These three are indexed by `Side`.
constexpr std::array kMoveProperties{"W", "B"};
constexpr std::array kNameProperties{"PW", "PB"};
constexpr std::array kUnnamedPlayers{"White", "Black"};

double komi_in(const GameTree& tree) {
  const std::string text = replace_all(tree.fact("KM").value_or("0"), ",", ".");
  double komi = read_number("KM", text, -100'000, 100'000);
  if (std::abs(komi) >= kLeastKomiInHundredths && text.find('.') == std::string::npos) komi /= 100;
  // Chinese rules count half the difference, so that 3.75 stones are 7.5 points.
  if (std::abs(std::fmod(komi, 0.5)) == 0.25) komi *= 2;
  const auto programs = tree[0].properties.find("AP");
  const bool is_even_on_fox = programs != tree[0].properties.end() &&
                              std::ranges::count(programs->second, "foxwq") > 0 &&
                              tree.fact("HA").value_or("0") == "0" && text == "0";
  return is_even_on_fox && lower_case(tree.fact("RU").value_or("")) == "japanese" ? 6.5 : komi;
}

const Game& game_of(const GameTree& tree) {
  const std::string number = tree.fact("GM").value_or("1");
  const std::vector<GameInfo> all = registered_games();
  const auto info = std::ranges::find_if(all, [&](const GameInfo& known) {
    return number != "0" && std::to_string(find_game(known.name).offers().sgf_number) == number;
  });
  if (info == all.end())
    throw InputError("GM is " + quote(number) + ", but Orbital reads only 1, Go, and 2, Othello");
  const Game& usual = find_game(info->name);
  const std::vector<std::string> sides =
      split(tree.fact("SZ").value_or(is_go(usual) ? "19" : "8"), ':');
  if (sides.front() != sides.back()) throw InputError("the board is not square");
  const Game& game = with_option(usual, "size", sides[0]);
  return is_go(game) ? with_komi(game, komi_in(tree)) : game;
}

/// Returns the cell's index in a position's text. Othello's players also write `f5`.
std::optional<int> cell_of(std::string_view point, int size) {
  if (point.size() != 2) return std::nullopt;
  const int column = point[0] - 'a';
  const int row = point[1] - (point[1] <= '9' ? '1' : 'a');
  if (column < 0 || column >= size || row < 0 || row >= size) return std::nullopt;
  return row * size + column;
}

std::string point_of(int cell, int size) {
  return {static_cast<char>('a' + cell % size), static_cast<char>('a' + cell / size)};
}

/// Reads a property whose values are points, or rectangles such as `aa:cc`.
Cells listed_cells(const GameNode& node, const std::string& property, int size) {
  Cells cells;
  if (!node.properties.contains(property)) return cells;
  for (const std::string& value : split_words(join(node.properties.at(property), " "))) {
    const std::vector<std::string> corners = split(value, ':');
    const std::optional<int> first = cell_of(corners.front(), size);
    const std::optional<int> last = cell_of(corners.back(), size);
    if (!first || !last) throw InputError(quote(value) + " is no point of the board");
    if (*first % size > *last % size || *first > *last)
      throw InputError(quote(value) + " must go from top left to bottom right");
    for (int cell = *first; cell <= *last; ++cell) {
      if (cell % size >= *first % size && cell % size <= *last % size) cells.insert(cell);
    }
  }
  return cells;
}

/// Lists the cells that hold `wanted` as a property, unless there is none.
void list_cells(GameNode& node, const std::string& property, const std::string& cells,
                char wanted) {
  const auto size = static_cast<int>(std::lround(std::sqrt(cells.size())));
  node.properties.erase(property);
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] == wanted) node.properties[property].push_back(point_of(cell, size));
  }
}

/// Turns `B`, `W` and `C` into the nodes' steps and comments. A move that shares a node with the
/// root or with a setup gets one of its own.
void read_nodes(GameTree& tree, const Game& game) {
  const std::vector<std::string> names = game.offers().cell_names;
  for (int index = 0, count = tree.size(); index < count; ++index) {
    auto& properties = tree[index].properties;
    properties.erase("CA");
    if (const auto comment = properties.extract("C"))
      tree[index].comment = join(comment.mapped(), "\n");
    if (properties.contains("B") && properties.contains("W"))
      throw InputError("a node has a move of each colour");
    const Side mover = properties.contains("B") ? Side::Black : Side::White;
    const auto move = properties.extract(kMoveProperties[index_of(mover)]);
    if (!move) continue;
    std::string step = lower_case(trim(move.mapped()[0]));
    if (step.empty() || step == "tt" || names_pass(step)) step = "pass";
    // On the largest boards, "pa" and "ps" are points.
    if (const auto cell = cell_of(lower_case(trim(move.mapped()[0])), game.layout().rows))
      step = names[*cell];
    const bool needs_own_node = index == 0 || tree[index].sets_up_stones();
    GameNode& node = tree[needs_own_node ? tree.insert_below(index, {}) : index];
    node.step = step;
    node.mover = mover;
  }
}

State start_of(const GameTree& tree, const Game& game) {
  const int size = game.layout().rows;
  const bool has_stones = tree[tree.start_node()].sets_up_stones();
  const auto handicap = parse_integer(tree.fact("HA").value_or("0")).value_or(0);
  PositionText text = State(game).position_text();
  if (has_stones) text = PositionText::empty(size, size, Side::Black, "play");
  if (has_stones && handicap > 1) text.side = Side::White;
  for (const int index : tree.main_line()) {
    const GameNode& node = tree[index];
    if (!node.step.empty()) {
      text.side = node.mover.value_or(text.side);
      break;
    }
    for (const auto& [property, piece] : {std::pair{"AB", 'b'}, {"AW", 'w'}, {"AE", '.'}}) {
      for (const int cell : listed_cells(node, property, size))
        text.rows[cell / size][cell % size] = piece;
    }
    if (!node.properties.contains("PL")) continue;
    const std::string turn = lower_case(trim(node.properties.at("PL")[0]));
    text.side = turn == "w" || turn == "2" ? Side::White : Side::Black;
  }
  // Some servers give only the number of handicap stones.
  if (is_go(game) && !has_stones && text.side == Side::White && handicap > 1 &&
      handicap <= most_fixed_handicap(size))
    return handicap_start(game, handicap_cells(size, static_cast<int>(handicap)));
  return {game, text.str()};
}

void read_sgf_result(const GameTree& tree, GameRecord& record) {
  const std::string text = lower_case(tree.fact("RE").value_or(""));
  if (text == "0" || text == "draw" || text == "jigo")
    record.set_result(Result::draw("adjudicated"));
  if (!text.starts_with("b+") && !text.starts_with("w+")) return;
  const Side winner = text[0] == 'b' ? Side::Black : Side::White;
  const std::optional<double> margin = parse_number(text.substr(2));
  // Othello's players differ only in how they count the empty cells.
  const std::optional<Result>& on_board = record.state.result();
  if (margin && on_board && on_board->winner == winner && !is_go(record.state.game())) return;
  std::string_view reason = "adjudicated";
  if (text[2] == 'r') reason = "resigned";
  if (text[2] == 'f' || text[2] == 't') reason = "forfeit";
  record.set_result(Result::win(winner, reason), margin);
}

std::string result_text(const Result& result, std::optional<double> margin) {
  if (!result.winner) return "0";
  const std::string winner = result.winner == Side::White ? "W+" : "B+";
  if (margin) return fmt::format("{}{}", winner, *margin);
  if (result.reason == "resigned") return winner + "R";
  return result.reason == "forfeit" ? winner + "F" : winner;
}

/// A fact stays in the node that has it.
void set_fact(GameTree& tree, const std::string& property, const std::string& value) {
  tree[tree.holder_of(property).value_or(0)].properties[property] = {value};
}

/// Leaves the file's own words, such as `B+Time`, for as long as they are true.
void write_result(GameRecord& record) {
  GameRecord as_written{record.state};
  read_sgf_result(record.tree, as_written);
  const std::optional<int> holder = record.tree.holder_of("RE");
  if (holder && as_written.result() == record.result() && as_written.margin() == record.margin())
    return;
  if (holder) record.tree[*holder].properties.erase("RE");
  if (const std::optional<Result> result = record.result())
    set_fact(record.tree, "RE", result_text(*result, record.margin()));
}

void write_start(GameTree& tree, State start) {
  start.rewind(0);
  const PositionText text = start.position_text();
  if (text.phase != "play") throw InputError("SGF cannot begin a game in the phase " + text.phase);
  if (tree[tree.start_node()].sets_up_stones() || (is_go(start.game()) && !given_start(start)))
    return;
  list_cells(tree[0], "AB", stones_of(start), 'b');
  list_cells(tree[0], "AW", stones_of(start), 'w');
  tree[0].properties["PL"] = {text.side == Side::White ? "W" : "B"};
}

/// Undoes `read_nodes`. A property whose name SGF cannot write, such as a tag of PGN, joins `GC`.
void write_nodes(GameTree& tree, const State& start) {
  const std::vector<std::string> names = start.game().offers().cell_names;
  for (const int index : tree.preorder()) {
    GameNode& node = tree[index];
    std::vector<std::string> others;
    std::erase_if(node.properties, [&](const auto& property) {
      const auto& [name, values] = property;
      if (!name.empty() && std::ranges::all_of(name, [](char c) { return c >= 'A' && c <= 'Z'; }))
        return false;
      others.push_back(name + ": " + join(values, " "));
      return true;
    });
    if (!others.empty()) {
      std::vector<std::string>& remarks = node.properties["GC"];
      others.insert(others.begin(), remarks.begin(), remarks.end());
      remarks = {join(others, "\n")};
    }
    if (!node.comment.empty()) node.properties["C"] = {node.comment};
    if (node.step.empty()) {
      if (index > 0) node.mover = tree[node.parent].mover;
      continue;
    }
    const std::optional<Side> last_mover = tree[node.parent].mover;
    if (!node.mover) node.mover = last_mover ? opponent(*last_mover) : start.to_move();
    const auto cell = std::ranges::find(names, lower_case(node.step)) - names.begin();
    const std::string other = names_pass(node.step) ? "" : node.step;
    node.properties[kMoveProperties[index_of(*node.mover)]] = {
        cell < std::ssize(names) ? point_of(static_cast<int>(cell), start.game().layout().rows)
                                 : other};
  }
}

}  // namespace

GameRecord record_of_tree(GameTree tree, const std::string& place) {
  const Game& game = game_of(tree);
  read_nodes(tree, game);
  GameRecord record{start_of(tree, game)};
  for (const int side : {0, 1})
    record.players[side] = tree.fact(kNameProperties[side]).value_or(kUnnamedPlayers[side]);
  record.tree = std::move(tree);
  if (const std::optional<std::string> fault = play_main_line(record)) {
    if (record.state.steps() == 0) throw InputError(*fault);
    warn(fmt::format("{}: only {} steps are played, because of {}", place, record.state.steps(),
                     fault->substr(0, fault->find_first_of('\n')).substr(0, fault->find(" in '"))));
  }
  read_sgf_result(record.tree, record);
  return record;
}

std::string sgf_result_of_score(std::array<std::int64_t, 2> score) {
  const auto [black, white] = score;
  return black == white ? "0"
                        : fmt::format("{}+{}", black > white ? 'B' : 'W', std::abs(black - white));
}

std::string sgf_of_record(GameRecord record) {
  const Game& game = record.state.game();
  GameTree& tree = record.tree;
  const bool is_own = tree.empty() || tree[0].properties.empty();
  const Variations with_main_line(record);
  tree[0].properties["CA"] = {"UTF-8"};
  set_fact(tree, "FF", "4");
  set_fact(tree, "GM", std::to_string(game.offers().sgf_number));
  set_fact(tree, "SZ", std::to_string(game.layout().rows));
  if (is_go(game)) {
    const double komi = komi_of(game);
    set_fact(tree, "KM", fmt::format("{}", komi));
    if (komi_in(tree) != komi) set_fact(tree, "KM", fmt::format("{:.1f}", komi));
    if (is_own) set_fact(tree, "RU", "Chinese");
  }
  for (const int side : {0, 1}) {
    const std::string& name = record.players[side];
    if (name != tree.fact(kNameProperties[side]).value_or(kUnnamedPlayers[side]))
      set_fact(tree, kNameProperties[side], printable(name));
  }
  write_result(record);
  write_start(tree, record.state);
  record.state.rewind(0);
  write_nodes(tree, record.state);
  return sgf_text(tree);
}

std::optional<Cells> marked_dead_stones(const GameRecord& record) {
  if (record.tree.empty()) return std::nullopt;
  const GameNode& last = record.tree[record.tree.main_line().back()];
  if (!last.properties.contains("TB") && !last.properties.contains("TW")) return std::nullopt;
  const std::string stones = stones_of(record.state);
  Cells dead;
  for (const auto& [property, enemy] : {std::pair{"TB", 'w'}, {"TW", 'b'}}) {
    for (const int cell : listed_cells(last, property, record.state.game().layout().rows)) {
      if (stones[cell] == enemy) dead.insert(cell);
    }
  }
  return dead;
}

void write_count(GameRecord& record, const Cells& dead) {
  const State counted = without_stones(record.state, dead);
  const std::optional<Side> winner = counted.result()->winner;
  record.set_result(winner ? Result::win(*winner, "adjudicated") : Result::draw("adjudicated"),
                    std::abs(*counted.margin()));
  const Variations with_main_line(record);
  std::string territories = area_owners(counted);
  const std::string stones = stones_of(counted);
  for (std::size_t cell = 0; cell < stones.size(); ++cell) {
    if (stones[cell] != '.') territories[cell] = '.';
  }
  GameNode& last = record.tree[record.tree.main_line().back()];
  list_cells(last, "TB", territories, 'b');
  list_cells(last, "TW", territories, 'w');
}

}  // namespace orbital

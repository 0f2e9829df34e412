#include "core/records/sgf.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation.hpp"
#include "core/registry.hpp"
#include "core/support/text.hpp"

namespace orbital {
namespace {

constexpr int kGo = 1;

/// Looks in every node, since editors put a game's properties in different ones.
std::optional<std::string> fact(const std::vector<SgfNode>& nodes, const std::string& name) {
  for (const SgfNode& node : nodes) {
    if (node.contains(name) && !trim(node.at(name)[0]).empty())
      return std::string(trim(node.at(name)[0]));
  }
  return std::nullopt;
}

const Game& game_of(const std::vector<SgfNode>& nodes) {
  const std::string number = fact(nodes, "GM").value_or("1");
  const std::vector<GameInfo> all = registered_games();
  const auto info = std::ranges::find_if(all, [&](const GameInfo& known) {
    return number != "0" && std::to_string(find_game(known.name).offers().sgf_number) == number;
  });
  if (info == all.end())
    throw InputError("GM is " + quote(number) + ", but Orbital reads only 1, Go, and 2, Othello");
  const bool is_go = number == std::to_string(kGo);
  const std::vector<std::string> sides = split(fact(nodes, "SZ").value_or(is_go ? "19" : "8"), ':');
  if (sides.front() != sides.back()) throw InputError("the board is not square");
  const Game& game = with_option(find_game(info->name), "size", sides[0]);
  return is_go ? with_option(game, "komi",
                             fmt::format("{}", read_number("KM", fact(nodes, "KM").value_or("0"),
                                                           -1000, 1000)))
               : game;
}

/// Returns the cell's index in a position's text. Othello's players also write `f5`.
int cell_of(std::string_view point, int size) {
  if (point.size() == 2) {
    const int column = point[0] - 'a';
    const int row = point[1] - (point[1] <= '9' ? '1' : 'a');
    if (column >= 0 && column < size && row >= 0 && row < size) return row * size + column;
  }
  throw InputError(quote(point) + " is no point of the board");
}

std::string point_of(int cell, int size) {
  return {static_cast<char>('a' + cell % size), static_cast<char>('a' + cell / size)};
}

/// Returns whether the node has any stones to add or remove.
bool set_up(const SgfNode& node, PositionText& text) {
  const int size = static_cast<int>(text.rows.size());
  bool has_any = false;
  for (const auto& [name, piece] : {std::pair{"AB", 'b'}, {"AW", 'w'}, {"AE", '.'}}) {
    if (!node.contains(name)) continue;
    for (const std::string& value : node.at(name)) {
      if (trim(value).empty()) continue;
      const std::vector<std::string> corners = split(trim(value), ':');
      const int first = cell_of(corners.front(), size);
      const int last = cell_of(corners.back(), size);
      if (first % size > last % size || first > last)
        throw InputError(quote(value) + " must go from top left to bottom right");
      for (int row = first / size; row <= last / size; ++row) {
        std::fill(&text.rows[row][first % size], &text.rows[row][last % size] + 1, piece);
      }
      has_any = true;
    }
  }
  return has_any;
}

std::optional<Side> mover_in(const SgfNode& node) {
  if (node.contains("B") && node.contains("W"))
    throw InputError("a node has a move of each colour");
  if (node.contains("B")) return Side::Black;
  return node.contains("W") ? std::optional(Side::White) : std::nullopt;
}

State start_of(const std::vector<SgfNode>& nodes, const Game& game) {
  const int size = game.layout().rows;
  const auto first_move =
      std::ranges::find_if(nodes, [](const SgfNode& node) { return mover_in(node).has_value(); });
  PositionText text = PositionText::empty(size, size, Side::Black, "play");
  bool has_stones = false;
  for (auto node = nodes.begin(); node != nodes.end(); ++node) {
    if (!set_up(*node, text)) continue;
    if (node > first_move) throw InputError("stones are added or removed after the first move");
    has_stones = true;
  }
  if (!has_stones) text = State(game).position_text();
  const bool has_handicap = has_stones && parse_integer(fact(nodes, "HA").value_or("0")) > 1;
  const std::string turn = lower_case(fact(nodes, "PL").value_or(has_handicap ? "w" : "b"));
  text.side = turn == "w" || turn == "2" ? Side::White : Side::Black;
  if (first_move != nodes.end()) text.side = *mover_in(*first_move);
  return {game, text.str()};
}

void play_moves(const std::vector<SgfNode>& nodes, State& state) {
  const int size = state.game().layout().rows;
  const std::vector<std::string> names = state.game().offers().cell_names;
  int number = 0;
  for (const SgfNode& node : nodes) {
    const std::optional<Side> mover = mover_in(node);
    if (!mover) continue;
    ++number;
    const std::string point = lower_case(trim(node.at(mover == Side::Black ? "B" : "W")[0]));
    const bool is_pass = point.empty() || point == "tt" || point == "pass";
    if (is_pass && state.finished()) continue;
    try {
      if (state.to_move() != mover) state.play(parse_step(state, "pass"));
      state.play(parse_step(state, is_pass ? "pass" : names[cell_of(point, size)]));
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", number, error.what()));
    }
  }
}

void read_sgf_result(const std::vector<SgfNode>& nodes, GameRecord& record) {
  const std::string text = lower_case(fact(nodes, "RE").value_or(""));
  if (text == "0" || text == "draw" || text == "jigo")
    record.set_result(Result::draw("adjudicated"));
  if (!text.starts_with("b+") && !text.starts_with("w+")) return;
  std::string_view reason = "adjudicated";
  if (text[2] == 'r') reason = "resigned";
  if (text[2] == 'f' || text[2] == 't') reason = "forfeit";
  record.set_result(Result::win(text[0] == 'b' ? Side::Black : Side::White, reason),
                    parse_number(text.substr(2)));
}

std::string result_text(const Result& result, std::optional<double> margin) {
  if (!result.winner) return "0";
  const std::string winner = result.winner == Side::White ? "W+" : "B+";
  if (margin) return fmt::format("{}{}", winner, *margin);
  if (result.reason == "resigned") return winner + "R";
  return result.reason == "forfeit" ? winner + "F" : winner;
}

std::string setup_text(const PositionText& start) {
  if (start.phase != "play")
    throw InputError("SGF cannot begin a game in the phase " + start.phase);
  const std::string cells = join(start.rows, "");
  std::string text;
  for (const auto& [name, piece] : {std::pair{"AB", 'b'}, {"AW", 'w'}}) {
    if (cells.find(piece) != std::string::npos) text += name;
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
      if (cells[cell] == piece)
        text += sgf_property("", point_of(cell, static_cast<int>(start.rows.size())));
    }
  }
  return text + (start.side == Side::White ? "PL[W]" : "PL[B]");
}

}  // namespace

GameRecord record_of_sgf(const std::vector<SgfNode>& nodes) {
  GameRecord record{start_of(nodes, game_of(nodes)),
                    {fact(nodes, "PW").value_or("White"), fact(nodes, "PB").value_or("Black")}};
  play_moves(nodes, record.state);
  read_sgf_result(nodes, record);
  return record;
}

std::string sgf_of_record(const GameRecord& record) {
  State state = record.state;

  const GameOffers offers = state.game().offers();
  const int size = state.game().layout().rows;
  const std::vector<Action> actions = played_actions(state);
  state.rewind(0);

  std::string text = fmt::format("(;FF[4]CA[UTF-8]GM[{}]SZ[{}]", offers.sgf_number, size);
  if (offers.sgf_number == kGo)
    text += fmt::format("KM[{}]RU[Chinese]", *parse_number(state.game().options().text("komi")));
  text += sgf_property("PB", record.players[1]) + sgf_property("PW", record.players[0]);
  if (record.result()) text += sgf_property("RE", result_text(*record.result(), record.margin()));
  if (offers.sgf_number != kGo || given_start(state)) text += setup_text(state.position_text());
  for (const Action action : actions) {
    const auto cell = static_cast<int>(
        std::ranges::find(offers.cell_names, state.step_name(action)) - offers.cell_names.begin());
    text += sgf_property(state.to_move() == Side::White ? ";W" : ";B",
                         cell < size * size ? point_of(cell, size) : "");
    state.play(action);
  }
  return text + ")";
}

}  // namespace orbital

#pragma once

// Games written straight from their rules, on text, to compare the bitboards with.

#include <algorithm>
#include <map>
#include <set>

#include "core/support/random.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {

struct Cell {
  int row;
  int column;

  Cell operator+(Direction step) const { return {row + step.row, column + step.column}; }
  std::string name() const { return static_cast<char>('a' + column) + std::to_string(row + 1); }
};

/// A position whose row 0 is the bottom one.
struct Board : PositionText {
  bool holds(Cell cell) const {
    return cell.row >= 0 && cell.row < std::ssize(rows) && cell.column >= 0 &&
           cell.column < std::ssize(rows[0]);
  }
  /// `#` off the board.
  char at(Cell cell) const {
    return holds(cell) ? rows[rows.size() - 1 - cell.row][cell.column] : '#';
  }
  void set(Cell cell, char piece) { rows[rows.size() - 1 - cell.row][cell.column] = piece; }

  std::vector<Cell> cells_with(std::string_view pieces) const {
    std::vector<Cell> found;
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < std::ssize(rows[0]); ++column) {
        if (pieces.find(at({row, column})) != std::string_view::npos)
          found.push_back({row, column});
      }
    }
    return found;
  }
};

inline char piece_of(Side side) { return name_of(side).front(); }

class NaiveGame {
 public:
  explicit NaiveGame(const std::string& name) : game_(find_game(name)) {}
  virtual ~NaiveGame() = default;

  /// Each step's name, and where it leads.
  virtual std::map<std::string, Board> steps(const Board& board) const = 0;
  /// The game's own endings, `blocked` aside.
  virtual std::optional<Result> ending(const Board& board) const = 0;
  virtual int blocked_points() const { return 1; }
  virtual std::optional<Side> leader(const Board& /*board*/) const { return std::nullopt; }
  virtual bool has_history() const { return true; }
  virtual bool forbids_repetition() const { return false; }

  /// Plays seeded random games on both versions, every other one seeking repetition, and expects
  /// them to agree at each step. Returns the reasons for which they ended.
  std::set<std::string> compare(int games) const {
    std::set<std::string> reasons;
    for (int seed = 0; seed < games && !testing::Test::HasFailure(); ++seed) {
      Random random(seed);
      State state(game_);
      play_both(state, random, seed % 2 == 1, reasons);
    }
    return reasons;
  }

 protected:
  const std::string& option(const char* key) const { return game_.options().text(key); }

 private:
  using Counts = std::map<std::string, int>;

  void play_both(State& state, Random& random, bool seeks_repetition,
                 std::set<std::string>& reasons) const {
    Board board{state.position_text()};
    Counts seen{{board.str(), 1}};
    for (int turns = 0;;) {
      SCOPED_TRACE(game_.name() + " in " + board.str());
      std::map<std::string, Board> next = steps(board);
      if (forbids_repetition() &&
          std::erase_if(next, [&](const auto& step) { return seen[step.second.str()] == 2; }) > 0) {
        reasons.insert("(a step was forbidden)");
      }
      const std::optional<Result> expected = result(board, next.empty(), seen[board.str()], turns);
      ASSERT_EQ(state.text(), board.str());
      ASSERT_EQ(state.result(), expected);
      if (expected) {
        reasons.emplace(expected->reason);
        return;
      }
      std::vector<std::string> names;
      names.reserve(next.size());
      for (const auto& [name, after] : next) names.push_back(name);
      ASSERT_EQ(legal_step_names(state), names);

      random.shuffle(names);
      if (seeks_repetition) {
        std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) {
          return appeal(board, next[name], seen);
        });
      }
      state.play(parse_step(state, names.front()));
      const Side mover = board.side;
      board = next[names.front()];
      if (board.side != mover) {
        ++turns;
        ++seen[board.str()];
      }
    }
  }

  /// Higher for a step that leads to a board that has stood before, in whatever phase; lowest for
  /// one that ends the game or takes pieces.
  int appeal(const Board& before, const Board& after, const Counts& seen) const {
    if (ending(after) || after.cells_with(".").size() > before.cells_with(".").size()) return -1;
    const std::string prefix = join(after.rows, "/");
    const auto similar = seen.lower_bound(prefix);
    return similar != seen.end() && similar->first.starts_with(prefix) ? 1 + similar->second : 0;
  }

  std::optional<Result> result(const Board& board, bool is_stuck, int occurrences,
                               int turns) const {
    if (const auto own = ending(board)) return own;
    if (is_stuck) return Result::win(opponent(board.side), "blocked", blocked_points());
    if (!has_history() || (occurrences < 3 && turns < std::stoi(option("max_turns"))))
      return std::nullopt;
    const std::string_view reason = occurrences == 3 ? "repetition" : "turn_limit";
    return leader(board) ? Result::win(*leader(board), reason) : Result::draw(reason);
  }

  const Game& game_;
};

}  // namespace orbital

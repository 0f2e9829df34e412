// Pig, a game of chance with no board. Roll a die as often as you like, and hold to bank the sum. A
// 1 loses what the turn has gained. The first to reach the goal wins.
//
//   orbital train pig --plugin pig.cpp --minutes 2

#include <orbital.hpp>

namespace {

using namespace orbital;

constexpr int kFaces = 6;
enum Decision { RollAgain, Hold };

class Pig {
 public:
  struct Position {
    std::uint8_t own = 0;
    std::uint8_t enemy = 0;
    std::uint8_t total = 0;
    /// Every turn begins with a roll.
    std::uint8_t is_rolling = 1;
    Side mover = Side::White;
  };

  static GameInfo info() {
    return {"pig",
            "roll on, or bank your points",
            {Option::integer("goal", 100, 2, 100, "the points that win")}};
  }

  explicit Pig(const GameOptions& options) : goal_(options.integer("goal")) {}

  /// The grid only gives the network room for its numbers. Chance's outcomes need no actions.
  static Layout layout() {
    return {.rows = 10,
            .columns = 10,
            .planes = {"own score", "enemy score", "total", "score after holding", "rolling"},
            .action_planes = {},
            .extra_actions = {"roll", "hold"}};
  }

  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static bool is_chance(const Position& position) { return position.is_rolling != 0; }
  static double probability(const Position& /*position*/, Action /*face*/) { return 1.0 / kFaces; }

  Position parse(const PositionText& text) const {
    text.expect_board({"#"}, "");
    const std::vector<int> scores = text.counter("score", 2, goal_ - 1);
    Position position{.mover = text.side};
    position.own = scores[index_of(text.side)];
    position.enemy = scores[index_of(opponent(text.side))];
    position.total = text.counter("total", 1, goal_ + kFaces)[0];
    position.is_rolling = text.phase_among({"decide", "roll"});
    return position;
  }

  static PositionText format(const Position& position) {
    std::vector<int> scores{position.own, position.enemy};
    if (position.mover == Side::Black) std::swap(scores[0], scores[1]);
    return {{"#"},
            position.mover,
            is_chance(position) ? "roll" : "decide",
            {{"score", scores}, {"total", {position.total}}}};
  }

  /// A player who could hold and win has won.
  std::optional<Result> result(const Position& position) const {
    if (position.own + position.total < goal_) return std::nullopt;
    return Result::win(position.mover, "goal");
  }

  static void legal_actions(const Position& position, ActionList& legal) {
    if (!is_chance(position)) {
      legal.add(RollAgain);
      legal.add(Hold);
      return;
    }
    for (int face = 1; face <= kFaces; ++face) legal.add(face);
  }

  static void play(Position& position, Action action) {
    if (is_chance(position) ? action == 1 : action == Hold) {
      if (!is_chance(position)) position.own += position.total;
      position = {.own = position.enemy, .enemy = position.own, .mover = opponent(position.mover)};
    } else {
      if (is_chance(position)) position.total += action;
      position.is_rolling ^= 1;
    }
  }

  static std::string step_name(const Position& position, Action action) {
    if (is_chance(position)) return "r" + std::to_string(action);
    return action == Hold ? "hold" : "roll";
  }

  static void encode(const Position& position, Encoding& encoding) {
    encoding.mark_count(0, position.own);
    encoding.mark_count(1, position.enemy);
    encoding.mark_count(2, position.total);
    encoding.mark_count(3, position.own + position.total);
    if (is_chance(position)) encoding.mark(4, 0);
  }

  static int heuristic(const Position& position) {
    return position.own + position.total - position.enemy;
  }

 private:
  int goal_;
};

}  // namespace

ORBITAL_GAME(Pig)

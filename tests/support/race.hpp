#pragma once

#include "core/registry.hpp"

namespace orbital {

/// A race to 4, whose values can be worked out by hand. A player walks one, or gambles on a coin
/// for two or nothing. `heads` need not be a probability, so that `check` has something to find.
class Race {
 public:
  struct Position {
    std::array<std::uint8_t, 2> places{};
    std::uint8_t tosses = 0;
    Side mover = Side::White;
  };

  static GameInfo info() {
    return {"race",
            "walk or gamble",
            {Option::text("heads", {"0.5"}, ""), Option::text("tails", {"0.5"}, ""),
             Option::integer("max_turns", 0, 0, 9, ""),
             Option::choice("waits", {"false", "true"}, "")}};
  }
  explicit Race(const GameOptions& options)
      : chances_{options.number("tails", 0, 9), options.number("heads", 0, 9)},
        max_turns_(options.integer("max_turns")),
        waits_(options.flag("waits")) {}

  static Layout layout() {
    return {1, 4, false, {"own", "enemy", "tosses"}, {}, {"walk", "gamble", "wait"}};
  }
  HistoryRules history_rules() const { return {Repetition::Ignored, max_turns_}; }
  static Position start() { return {}; }
  static Side to_move(const Position& position) { return position.mover; }
  static bool is_chance(const Position& position) { return position.tosses != 0; }
  double probability(const Position& /*position*/, Action side) const { return chances_.at(side); }

  static Position parse(const PositionText& text) {
    const std::vector<int> at = text.counter("at", 2, 5);
    return {{static_cast<std::uint8_t>(at[0]), static_cast<std::uint8_t>(at[1])},
            static_cast<std::uint8_t>(text.phase_among({"choose", "toss"})),
            text.side};
  }
  static PositionText format(const Position& position) {
    return {{"#"},
            position.mover,
            is_chance(position) ? "toss" : "choose",
            {{"at", {position.places[0], position.places[1]}}}};
  }
  static std::optional<Result> result(const Position& position) {
    if (std::ranges::max(position.places) < 4) return std::nullopt;
    return Result::win(position.places[0] >= 4 ? Side::White : Side::Black, "home");
  }
  void legal_actions(const Position& position, ActionList& legal) const {
    for (int action = 0; action < (waits_ && !is_chance(position) ? 3 : 2); ++action)
      legal.add(action);
  }
  static void play(Position& position, Action action) {
    const int walked = action == 0 ? 1 : 0;
    position.places[index_of(position.mover)] += is_chance(position) ? 2 * action : walked;
    position.tosses = !is_chance(position) && action == 1 ? 1 : 0;
    if (!is_chance(position)) position.mover = opponent(position.mover);
  }
  static std::string step_name(const Position& position, Action action) {
    return is_chance(position) ? std::array{"tails", "heads"}.at(action)
                               : layout().extra_actions[action];
  }
  static void encode(const Position& position, Encoding& encoding) {
    encoding.mark_count(0, position.places[index_of(position.mover)]);
    encoding.mark_count(1, position.places[index_of(opponent(position.mover))]);
    encoding.mark_count(2, position.tosses);
  }

 private:
  std::array<double, 2> chances_;
  int max_turns_;
  bool waits_;
};

/// The game is not registered, so that tests which go through all games do not meet it.
inline std::unique_ptr<Game> race_game(const std::string& options = "") {
  return game_type<Race>().create(Race::info(), GameOptions(Race::info(), options));
}

}  // namespace orbital

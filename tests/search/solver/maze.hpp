#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/game_rules.hpp"
#include "core/support/random.hpp"

namespace orbital {

/// A token moves through a few rooms whose doors, movers, leaders and endings are drawn by a seed.
/// It is so small and so full of cycles that history often decides it, under any history rules.
template <bool kSuperko>
class Maze {
 public:
  struct Position {
    std::uint8_t room = 0;
  };

  static GameInfo info() {
    return {"maze",
            "random rooms",
            {Option::integer("seed", 0, 0, 1'000'000, ""),
             Option::integer("repetition", 0, 0, 2, ""), Option::integer("turns", 0, 0, 100, "")}};
  }

  explicit Maze(const GameOptions& options)
      : history_{static_cast<Repetition>(options.integer("repetition")), options.integer("turns")} {
    Random random(options.integer("seed"));
    const bool has_leaders = random.chance(0.7);
    rooms_.resize(4 + random.below(kMostRooms - 3));
    for (int i = 0; i < std::ssize(rooms_); ++i) {
      rooms_[i].mover = static_cast<Side>(i % 2);
      rooms_[i].is_end = i >= 2 && random.chance(0.25);
      if ((has_leaders || rooms_[i].is_end) && random.chance(0.7))
        rooms_[i].leader = static_cast<Side>(random.below(2));
    }
    for (int i = 0; i < std::ssize(rooms_); ++i) {
      for (const int doors = 1 + random.below(3); std::ssize(rooms_[i].doors) < doors;) {
        // A turn goes on only to a later room, so that every turn ends.
        const int next = random.below(std::ssize(rooms_));
        if (next > i || rooms_[next].mover != rooms_[i].mover) rooms_[i].doors.push_back(next);
      }
    }
  }

  static Layout layout() {
    return {.rows = 1, .columns = kMostRooms, .planes = {"token"}, .action_planes = {"door"}};
  }
  HistoryRules history_rules() const { return history_; }
  static Position start() { return {}; }
  static Position parse(const PositionText& text) {
    return {static_cast<std::uint8_t>(text.rows[0].find('x'))};
  }
  PositionText format(const Position& position) const {
    PositionText text = PositionText::empty(1, kMostRooms, to_move(position), "move");
    text.rows[0][position.room] = 'x';
    return text;
  }
  static void encode(const Position& /*position*/, Encoding& /*encoding*/) {}
  Side to_move(const Position& position) const { return rooms_[position.room].mover; }
  std::optional<Side> leader(const Position& position) const {
    return rooms_[position.room].leader;
  }
  std::optional<Result> result(const Position& position) const {
    if (!rooms_[position.room].is_end) return std::nullopt;
    return Result{leader(position), "end"};
  }
  void legal_actions(const Position& position, ActionList& legal) const {
    for (int door = 0; door < std::ssize(rooms_[position.room].doors); ++door) legal.add(door);
  }
  void play(Position& position, Action door) const {
    position.room = rooms_[position.room].doors[door];
  }
  static std::string step_name(const Position& /*position*/, Action door) {
    return "d" + std::to_string(door);
  }

  static std::uint64_t board_key(const Position& position) { return feature_key(position.room); }
  /// The first door is always open, as a pass is in Go.
  void legal_actions(const Position& position, const EarlierBoards& earlier,
                     ActionList& legal) const
    requires kSuperko
  {
    legal_actions(position, legal);
    legal.remove_if([&](Action door) {
      return door > 0 && earlier.contains(feature_key(rooms_[position.room].doors[door]));
    });
  }

 private:
  static constexpr int kMostRooms = 10;

  struct Room {
    Side mover = Side::White;
    bool is_end = false;
    std::optional<Side> leader;
    std::vector<int> doors;
  };

  HistoryRules history_;
  std::vector<Room> rooms_;
};

}  // namespace orbital

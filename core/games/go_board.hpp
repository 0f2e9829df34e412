#pragma once

// Finds a Go board's groups, captures, ladders and areas.

#include <array>

#include "core/wide_bits.hpp"

namespace orbital {

template <int Words>
class GoBoard {
 public:
  using Points = WideBitboard<Words>;

  /// `own` belongs to the side to move.
  struct Stones {
    Points own;
    Points enemy;

    Stones swapped() const { return {enemy, own}; }
  };

  struct Groups {
    /// Entry `i` holds the stones of the groups with `i + 1` liberties.
    std::array<Points, 3> by_liberties;
    /// Holds the liberty of each group in atari.
    Points last_liberties;
  };

  struct Ladders {
    /// A ladder takes these stones: from atari if their side is to move, or else from two
    /// liberties.
    Points stones;
    /// The mover can start a working ladder at these points.
    Points starts;
  };

  explicit GoBoard(int size) : grid_(size, size) {}

  Points empty(const Stones& stones) const { return grid_.all() & ~(stones.own | stones.enemy); }
  bool is_surrounded(int point, const Points& by) const {
    return !(grid_.beside(Points::of(point)) & ~by).any();
  }

  /// Only the `free` points count as liberties.
  Points without_liberties(const Points& colour, const Points& free) const {
    return colour & ~grid_.flood(colour & grid_.beside(free), colour);
  }

  Groups own_groups(const Stones& stones) const {
    const Points free = empty(stones);
    Groups groups;
    for_each_group(stones.own, [&](const Points& group) {
      const Points liberties = grid_.beside(group) & free;
      const int count = liberties.count();
      if (count <= std::ssize(groups.by_liberties)) groups.by_liberties[count - 1] |= group;
      if (count == 1) groups.last_liberties |= liberties;
    });
    return groups;
  }

  /// A point is open if the mover's stone would have a liberty there, or win one by a capture.
  Points open_points(const Stones& stones, const Groups& own, const Groups& enemy) const {
    const Points free = empty(stones);
    return free & (grid_.beside(free | (stones.own & ~own.by_liberties[0])) | enemy.last_liberties);
  }

  Points captured_by(int point, const Stones& stones) const {
    const Points stone = Points::of(point);
    const Points free = empty(stones) & ~stone;
    const Points suspects = grid_.beside(stone) & stones.enemy & ~grid_.beside(free);
    return suspects.any() ? without_liberties(grid_.flood(suspects, stones.enemy), free) : Points{};
  }

  /// In a self-atari the mover's stone captures nothing, and has at most one liberty.
  Points self_ataris(const Stones& stones, const Groups& own, const Groups& enemy) const {
    const Points free = empty(stones);
    const Points safe_stones = stones.own & ~(own.by_liberties[0] | own.by_liberties[1]);
    Points found;
    (free & ~(grid_.beside_two(free) | grid_.beside(safe_stones) | enemy.last_liberties))
        .for_each([&](int point) {
          const Points stone = Points::of(point);
          if ((grid_.beside(grid_.flood(stone, stones.own)) & free & ~stone).count() < 2)
            found |= stone;
        });
    return found;
  }

  Ladders ladders(const Stones& stones, const Groups& own, const Groups& enemy) const {
    Ladders found;
    for_each_group(enemy.by_liberties[1], [&](const Points& prey) {
      const Points starts = ladder_starts(stones, prey);
      found.starts |= starts;
      if (starts.any()) found.stones |= prey;
    });
    for_each_group(own.by_liberties[1], [&](const Points& prey) {
      if (ladder_starts(stones.swapped(), prey).any()) found.stones |= prey;
    });
    for_each_group(own.by_liberties[0], [&](const Points& prey) {
      int budget = kLadderBudget;
      if (is_caught(stones, prey, budget) && budget >= 0) found.stones |= prey;
    });
    return found;
  }

  /// A side's area is its stones, and the empty regions that touch no others.
  Stones areas(const Stones& stones) const {
    const Points own = grid_.flood(stones.own, empty(stones));
    const Points enemy = grid_.flood(stones.enemy, empty(stones));
    return {own & ~enemy, enemy & ~own};
  }

 private:
  /// A ladder with more positions counts as broken. Every branch is read, so that a mirrored board
  /// gives the mirrored answer.
  static constexpr int kLadderBudget = 100;

  template <class Visit>
  void for_each_group(Points stones, Visit visit) const {
    while (stones.any()) {
      const Points group = grid_.flood(Points::of(stones.first()), stones);
      visit(group);
      stones &= ~group;
    }
  }

  Points ladder_starts(const Stones& stones, const Points& prey) const {
    int budget = kLadderBudget;
    const Points starts = catching_ataris(stones, prey, budget);
    return budget >= 0 ? starts : Points{};
  }

  /// `prey` is the enemy's, and has two liberties.
  Points catching_ataris(const Stones& stones, const Points& prey, int& budget) const {
    Points found;
    (grid_.beside(prey) & empty(stones)).for_each([&](int point) {
      const Points stone = Points::of(point);
      if (is_caught({stones.enemy, stones.own | stone}, prey, budget)) found |= stone;
    });
    return found;
  }

  /// `prey` is the mover's, and in atari. Capturing a stone beside it counts as an escape.
  bool is_caught(const Stones& stones, const Points& prey, int& budget) const {
    if (--budget < 0) return false;
    const Points free = empty(stones);
    const Points liberty = grid_.beside(prey) & free;
    const Points longer = grid_.flood(prey | liberty, stones.own);
    const int liberties = (grid_.beside(longer) & free & ~liberty).count();
    if (liberties > 2) return false;
    bool can_capture = captured_by(liberty.first(), stones).any();
    for_each_group(grid_.flood(grid_.beside(prey) & stones.enemy, stones.enemy),
                   [&](const Points& group) {
                     can_capture = can_capture || (grid_.beside(group) & free).count() < 2;
                   });
    if (can_capture) return false;
    return liberties < 2 ||
           catching_ataris({stones.enemy, stones.own | liberty}, longer, budget).any();
  }

  WideGrid<Words> grid_;
};

}  // namespace orbital

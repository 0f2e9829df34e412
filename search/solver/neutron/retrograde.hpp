#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "search/solver/neutron/successors.hpp"

namespace orbital {

/// Solves every position at the start of a turn, by sweeps. Odd sweeps find the positions that are
/// won by a turn into a lost one, and even sweeps those in which every turn leads to a won one. A
/// position's depth is the sweep that settled it, or 0 for a draw. See docs/solving.md.
class Retrograde {
 public:
  static constexpr int kDepthBits = 8;
  /// The depths of one occupancy's colourings: set `i` holds those whose depth has bit `i`.
  using Depths = std::array<ColouringSet, kDepthBits>;

  /// An upper bound, in bytes.
  static std::uint64_t memory_needed(const NeutronBoard& board);
  /// How many pairs of a canonical occupancy and a cell for the neutron there are, at most.
  static std::uint64_t block_bound(const NeutronBoard& board);

  explicit Retrograde(const NeutronBoard& board, BitKernel kernel = BitKernel::Fastest);

  /// Makes the next sweep, and returns whether another is needed. `progress` is told what part of
  /// it is done, by one thread at a time.
  bool sweep(int threads, const std::function<void(double part)>& progress);

  int sweeps() const { return sweep_; }
  /// These count both mirror images.
  std::uint64_t positions() const { return positions_; }
  std::uint64_t wins() const { return settled_[Successors::Won]; }
  std::uint64_t losses() const { return settled_[Successors::Lost]; }

  Bitboard occupancy(int number) const { return occupancies_[number]; }
  /// The occupancy must be canonical.
  Depths depths(int number, int neutron) const;

 private:
  using ByNeutron = Successors::ByNeutron;
  using Landings = std::array<Bitboard, NeutronBoard::kMaxCells>;

  /// A block is an occupancy with one cell for the neutron. An occupancy's blocks lie together.
  struct Blocks {
    std::uint32_t first_block = 0;
    /// The neutron's cells with colourings that are not settled; none if it is not canonical.
    std::uint32_t open_cells = 0;
  };

  Successors::Verdict verdict_sought() const {
    return sweep_ % 2 == 1 ? Successors::Won : Successors::Lost;
  }
  std::size_t block_of(int number, int neutron) const;
  void mark_stale();
  /// Returns how many positions it settled.
  std::uint64_t visit(int number);
  /// These add to `found`, which starts empty, and return the neutron's cells they looked at.
  Bitboard find_first_wins(int number, ByNeutron& found);
  Bitboard find_wins(int number, ByNeutron& found) const;
  Bitboard find_losses(int number, ByNeutron& found) const;
  Bitboard list_landings(int number, Landings& landings) const;

  const NeutronBoard& board_;
  std::vector<std::uint32_t> occupancies_;
  Successors successors_;
  std::vector<Blocks> blocks_;
  /// The occupancies that this sweep must visit.
  std::vector<bool> stale_;
  /// By block: the colourings that are not settled, and each bit of the depths that is in use.
  ZeroedArray<ColouringSet> open_;
  std::deque<ZeroedArray<ColouringSet>> depth_bits_;
  int sweep_ = 0;
  std::uint64_t positions_ = 0;
  std::array<std::uint64_t, 2> settled_{};
};

}  // namespace orbital

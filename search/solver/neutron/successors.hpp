#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/support/zeroed_array.hpp"
#include "search/solver/neutron/neutron_board.hpp"

namespace orbital {

/// Which instructions gather and scatter bits. The answers are the same.
enum class BitKernel { Fastest, Portable };

/// Whether an x86 CPU with this signature from `cpuid` has `pext` and `pdep` in hardware. AMD's
/// before Zen 3, and Hygon's, loop over the mask in microcode, so the portable code beats them.
bool has_quick_pext(bool is_intel, std::uint32_t signature);

/// The positions settled so far, kept as the player sees them whose pawn has just moved, and for
/// both mirror images. A position is written once but read by many steps in many sweeps, so turning
/// and mirroring the board is left to the writer.
///
/// A sweep reads one verdict and writes the other, and each occupancy has one writer: threads need
/// no locks, and the result does not depend on their number.
class Successors {
 public:
  /// A verdict is for the player who moves next.
  enum Verdict { Won, Lost };
  /// A set for each cell of the neutron.
  using ByNeutron = std::array<ColouringSet, NeutronBoard::kMaxCells>;

  struct Step {
    std::uint32_t after;          ///< The occupancy that it leads to.
    std::uint32_t neutron_cells;  ///< Where the neutron may stand for the pawn to stop just there.
    std::int32_t number;          ///< The number of the occupancy `after`.
    std::uint8_t from;
    std::uint8_t to;
  };
  /// There are at most ten pawns, and each reaches at most 16 cells.
  struct Steps {
    std::array<Step, 16 * Colourings::kMaxPawns + 1> list;
    int count = 0;
  };

  /// `occupancies` lists them all, by number.
  Successors(const NeutronBoard& board, const std::vector<std::uint32_t>& occupancies,
             BitKernel kernel);

  /// Records positions, given from their mover's side, that have just been settled.
  void add(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells, const ByNeutron& settled);
  /// Makes everything recorded with this verdict old.
  void forget_news(Verdict verdict);
  bool has_news(Verdict verdict, int number) const { return entries_[number].news[verdict] != 0; }

  /// The steps of the pawns of both colours, with the neutron on any of `neutron_cells`.
  void list_steps(Bitboard occupancy, Bitboard neutron_cells, Steps& steps) const;
  /// The neutron's cells for which this step leads to news.
  Bitboard news_after(Verdict verdict, const Step& step) const {
    return step.neutron_cells & (Bitboard{entries_[step.number].news[verdict]} << board_.columns());
  }
  /// For each of `neutron_cells`, the colourings in which one of `steps` is the mover's and leaves
  /// the opponent `Lost`, or else not yet `Won`.
  void find_good_steps(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                       const Steps& steps, ByNeutron& good) const;

 private:
  struct Entry {
    std::uint32_t first_set = 0;
    /// The neutron's cells, less the first row, at which the last sweep added something.
    std::array<std::uint16_t, 2> news{};
  };

  static std::vector<Entry> entries_for(const NeutronBoard& board,
                                        const std::vector<std::uint32_t>& occupancies);
  template <class Image>
  void add_image(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                 const ByNeutron& settled, Image image_of);
  template <class Bits>
  void find_with(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells, const Steps& steps,
                 ByNeutron& good) const;
  void find_with_bmi2(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                      const Steps& steps, ByNeutron& good) const;

  const NeutronBoard& board_;
  bool uses_bmi2_;
  /// One more than there are occupancies, to mark the end.
  std::vector<Entry> entries_;
  std::array<ZeroedArray<ColouringSet>, 2> sets_;
};

}  // namespace orbital

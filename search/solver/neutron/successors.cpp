#include "search/solver/neutron/successors.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#define ORBITAL_BMI2 __attribute__((target("bmi2"), flatten))
#else
#define ORBITAL_BMI2
#endif

namespace orbital {
namespace {

#ifdef __x86_64__
struct Bmi2Bits {
  ORBITAL_BMI2 static FourWords gather(FourWords words, const FixedMask& mask) {
    for (int i = 0; i < 4; ++i) words[i] = _pext_u64(words[i], mask.words()[i]);
    return words;
  }
  ORBITAL_BMI2 static FourWords scatter(FourWords words, const FixedMask& mask) {
    for (int i = 0; i < 4; ++i) words[i] = _pdep_u64(words[i], mask.words()[i]);
    return words;
  }
};

bool has_quick_bmi2() {
  unsigned signature = 0;
  unsigned unused = 0;
  __get_cpuid(1, &signature, &unused, &unused, &unused);
  return __builtin_cpu_supports("bmi2") != 0 &&
         has_quick_pext(__builtin_cpu_is("intel") != 0, signature);
}
#else
using Bmi2Bits = PortableBits;
bool has_quick_bmi2() { return false; }
#endif

/// A colouring's image is looked up in two parts of this many pawns.
constexpr int kPartPawns = Colourings::kMaxPawns / 2;

}  // namespace

bool has_quick_pext(bool is_intel, std::uint32_t signature) {
  constexpr std::uint32_t kZen3Family = 0x19;
  const std::uint32_t family = ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF);
  return is_intel || family >= kZen3Family;
}

Successors::Successors(const NeutronBoard& board, const std::vector<std::uint32_t>& occupancies,
                       BitKernel kernel)
    : board_(board),
      uses_bmi2_(kernel == BitKernel::Fastest && has_quick_bmi2()),
      entries_(entries_for(board, occupancies)),
      sets_{ZeroedArray<ColouringSet>(entries_.back().first_set),
            ZeroedArray<ColouringSet>(entries_.back().first_set)} {}

std::vector<Successors::Entry> Successors::entries_for(
    const NeutronBoard& board, const std::vector<std::uint32_t>& occupancies) {
  std::vector<Entry> entries(occupancies.size() + 1);
  for (std::size_t number = 0; number < occupancies.size(); ++number) {
    entries[number + 1].first_set =
        entries[number].first_set + std::popcount(board.neutron_cells(occupancies[number]));
  }
  return entries;
}

template <class Image>
void Successors::add_image(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                           const ByNeutron& settled, Image image_of) {
  const Colourings& colourings = board_.colourings();
  const Bitboard image = image_of(occupancy);
  std::array<std::array<std::uint16_t, 1 << kPartPawns>, 2> parts{};
  for_each_cell(occupancy, [&](int cell) {
    const int pawn = place_among(occupancy, cell);
    const int moved = 1 << std::popcount(image & (image_of(cell_bit(cell)) - 1));
    auto& part = parts[pawn / kPartPawns];
    const int known = 1 << (pawn % kPartPawns);
    for (int i = 0; i < known; ++i) part[known + i] = part[i] | moved;
  });

  Entry& entry = entries_[board_.number_of(image)];
  const auto every_pawn = static_cast<unsigned>(first_bits(board_.pawns()));
  for_each_cell(neutron_cells, [&](int cell) {
    const int neutron = std::countr_zero(image_of(cell_bit(cell)));
    entry.news[verdict] |= 1 << (neutron - board_.columns());
    ColouringSet& set =
        sets_[verdict][entry.first_set + place_among(board_.neutron_cells(image), neutron)];
    if (settled[cell] == colourings.all()) {
      set = colourings.all();
      return;
    }
    settled[cell].for_each([&](int number) {
      const unsigned others = colourings.at(number) ^ every_pawn;
      set.add(colourings.number_of(parts[0][others & first_bits(kPartPawns)] |
                                   parts[1][others >> kPartPawns]));
    });
  });
}

void Successors::add(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                     const ByNeutron& settled) {
  add_image(verdict, occupancy, neutron_cells, settled,
            [&](Bitboard cells) { return board_.flipped(cells); });
  add_image(verdict, occupancy, neutron_cells, settled,
            [&](Bitboard cells) { return board_.flipped(board_.mirrored(cells)); });
}

void Successors::forget_news(Verdict verdict) {
  for (Entry& entry : entries_) entry.news[verdict] = 0;
}

void Successors::list_steps(Bitboard occupancy, Bitboard neutron_cells, Steps& steps) const {
  const BitGrid& grid = board_.grid();
  int count = 0;
  for (int d = 0; d < 8; ++d) {
    // Every pawn slides at once, a cell at a time. `path` is a slide's cells, moved to start at 32.
    Bitboard path = 0;
    int travelled = 0;
    for (Bitboard heads = grid.shift(occupancy, d) & ~occupancy; heads != 0;
         heads = grid.shift(heads, d) & ~occupancy) {
      travelled += grid.offset(d);
      path |= cell_bit(32 + travelled);
      for_each_cell(heads, [&](int to) {
        const int from = to - travelled;
        // A pawn stops short of an empty cell only if the neutron is there.
        const Bitboard beyond = grid.shift(cell_bit(to), d) & ~occupancy;
        const Bitboard cells = neutron_cells & (beyond != 0 ? beyond : ~(path >> (32 - from)));
        const Bitboard after = occupancy ^ cell_bit(from) ^ cell_bit(to);
        const int number = board_.number_of(after);
        __builtin_prefetch(&entries_[number]);
        steps.list[count] = {static_cast<std::uint32_t>(after), static_cast<std::uint32_t>(cells),
                             number, static_cast<std::uint8_t>(from),
                             static_cast<std::uint8_t>(to)};
        count += cells != 0 ? 1 : 0;
      });
    }
  }
  steps.count = count;
}

template <class Bits>
void Successors::find_with(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                           const Steps& steps, ByNeutron& good) const {
  struct Read {
    const ColouringSet* set;
    std::uint8_t neutron;
    std::uint8_t pawn_before;
    std::uint8_t pawn_after;
  };
  // With the neutron on any one cell, a pawn has at most one step in each direction.
  std::array<Read, 8 * Colourings::kMaxPawns * NeutronBoard::kMaxCells> reads;
  int read_count = 0;
  // All the reads are announced before the first is used, so that their cache misses overlap.
  for (int i = 0; i < steps.count; ++i) {
    const Step& step = steps.list[i];
    const ColouringSet* first = &sets_[verdict][entries_[step.number].first_set];
    const Bitboard stored = board_.neutron_cells(step.after);
    const auto before = static_cast<std::uint8_t>(place_among(occupancy, step.from));
    const auto after = static_cast<std::uint8_t>(place_among(step.after, step.to));
    for_each_cell(step.neutron_cells & neutron_cells, [&](int neutron) {
      const ColouringSet* set = first + place_among(stored, neutron);
      __builtin_prefetch(set);
      reads[read_count++] = {set, static_cast<std::uint8_t>(neutron), before, after};
    });
  }

  const Colourings& colourings = board_.colourings();
  const std::uint64_t invert = verdict == Won ? ~std::uint64_t{0} : 0;
  std::array<std::array<Colourings::Others, Colourings::kMaxPawns>, NeutronBoard::kMaxCells> lifted;
  for_each_cell(neutron_cells, [&](int neutron) { lifted[neutron] = {}; });
  for (int i = 0; i < read_count; ++i) {
    const Read& read = reads[i];
    const Colourings::Others others = colourings.lift<Bits>(*read.set, read.pawn_after);
    Colourings::Others& sum = lifted[read.neutron][read.pawn_before];
    sum[0] |= others[0] ^ invert;
    sum[1] |= others[1] ^ invert;
  }
  for (; neutron_cells != 0; neutron_cells &= neutron_cells - 1) {
    const int neutron = std::countr_zero(neutron_cells);
    ColouringSet set;
    for (int pawn = 0; pawn < board_.pawns(); ++pawn) {
      set |= colourings.put_down<Bits>(lifted[neutron][pawn], pawn);
    }
    good[neutron] = set;
  }
}

ORBITAL_BMI2 void Successors::find_with_bmi2(Verdict verdict, Bitboard occupancy,
                                             Bitboard neutron_cells, const Steps& steps,
                                             ByNeutron& good) const {
  find_with<Bmi2Bits>(verdict, occupancy, neutron_cells, steps, good);
}

void Successors::find_good_steps(Verdict verdict, Bitboard occupancy, Bitboard neutron_cells,
                                 const Steps& steps, ByNeutron& good) const {
  if (uses_bmi2_) {
    find_with_bmi2(verdict, occupancy, neutron_cells, steps, good);
  } else {
    find_with<PortableBits>(verdict, occupancy, neutron_cells, steps, good);
  }
}

}  // namespace orbital

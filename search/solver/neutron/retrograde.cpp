#include "search/solver/neutron/retrograde.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "core/support/parallel.hpp"

namespace orbital {
namespace {

constexpr int kOccupanciesPerJob = 4096;
/// Once fewer than one occupancy in this many has news, it pays to look for those that lead there.
constexpr int kSparseNews = 24;

std::vector<std::uint32_t> list_occupancies(const NeutronBoard& board) {
  std::vector<std::uint32_t> occupancies;
  occupancies.reserve(board.occupancy_count());
  for (std::uint32_t cells = 0; cells <= board.grid().all(); ++cells) {
    if (std::popcount(cells) == board.pawns()) occupancies.push_back(cells);
  }
  return occupancies;
}

/// Pairs of an occupancy and a cell for the neutron, with both mirror images.
std::uint64_t all_blocks(const NeutronBoard& board) {
  return static_cast<std::uint64_t>(board.occupancy_count()) *
         std::popcount(board.neutron_cells(0)) * (board.cells() - board.pawns()) / board.cells();
}

}  // namespace

std::uint64_t Retrograde::block_bound(const NeutronBoard& board) {
  // One half of the board decides an occupancy that is its own mirror image.
  const int half_board = board.cells() / board.columns() * ((board.columns() + 1) / 2);
  return (all_blocks(board) + cell_bit(half_board) * std::popcount(board.neutron_cells(0))) / 2;
}

std::uint64_t Retrograde::memory_needed(const NeutronBoard& board) {
  const std::uint64_t sets = 2 * all_blocks(board) + (1 + kDepthBits) * block_bound(board);
  constexpr std::uint64_t kBytesPerOccupancy = 24;
  return sets * sizeof(ColouringSet) + board.occupancy_count() * kBytesPerOccupancy;
}

Retrograde::Retrograde(const NeutronBoard& board, BitKernel kernel)
    : board_(board),
      occupancies_(list_occupancies(board)),
      successors_(board, occupancies_, kernel),
      blocks_(occupancies_.size()),
      open_(block_bound(board)),
      positions_(all_blocks(board) * board.colourings().count()) {
  std::uint32_t blocks = 0;
  for (std::size_t number = 0; number < occupancies_.size(); ++number) {
    if (!board.is_canonical(occupancies_[number])) continue;
    const auto cells = static_cast<std::uint32_t>(board.neutron_cells(occupancies_[number]));
    blocks_[number] = {blocks, cells};
    blocks += std::popcount(cells);
  }
}

std::size_t Retrograde::block_of(int number, int neutron) const {
  return blocks_[number].first_block +
         place_among(board_.neutron_cells(occupancies_[number]), neutron);
}

Retrograde::Depths Retrograde::depths(int number, int neutron) const {
  Depths found{};
  const std::size_t block = block_of(number, neutron);
  for (std::size_t bit = 0; bit < depth_bits_.size(); ++bit) found[bit] = depth_bits_[bit][block];
  return found;
}

bool Retrograde::sweep(int threads, const std::function<void(double part)>& progress) {
  if (++sweep_ >= 1 << kDepthBits) throw std::length_error("a win is too long for the table");
  if (std::has_single_bit(static_cast<unsigned>(sweep_))) depth_bits_.emplace_back(open_.size());
  successors_.forget_news(verdict_sought());
  mark_stale();

  const int count = board_.occupancy_count();
  const int jobs = (count + kOccupanciesPerJob - 1) / kOccupanciesPerJob;
  std::mutex mutex;
  int jobs_done = 0;
  std::uint64_t settled = 0;
  run_jobs(jobs, threads, [&](std::int64_t job, int /*worker*/) {
    const int first = static_cast<int>(job) * kOccupanciesPerJob;
    std::uint64_t found = 0;
    for (int number = first; number < std::min(count, first + kOccupanciesPerJob); ++number) {
      if (stale_[number] && blocks_[number].open_cells != 0) found += visit(number);
    }
    const std::scoped_lock lock(mutex);
    settled += found;
    progress(static_cast<double>(++jobs_done) / jobs);
  });
  settled_[verdict_sought()] += settled;
  return settled != 0 || sweep_ == 1;
}

void Retrograde::mark_stale() {
  const auto last = verdict_sought() == Successors::Won ? Successors::Lost : Successors::Won;
  const int count = board_.occupancy_count();
  std::vector<int> with_news;
  for (int number = 0; number < count && std::ssize(with_news) * kSparseNews < count; ++number) {
    if (successors_.has_news(last, number)) with_news.push_back(number);
  }
  const bool sparse = sweep_ > 2 && std::ssize(with_news) * kSparseNews < count;
  stale_.assign(count, !sparse);
  if (!sparse) return;
  // With the neutron free to stand anywhere, a pawn's steps include every step taken back.
  Successors::Steps steps;
  for (const int number : with_news) {
    successors_.list_steps(occupancies_[number], board_.grid().all(), steps);
    for (int i = 0; i < steps.count; ++i) stale_[steps.list[i].number] = true;
  }
}

std::uint64_t Retrograde::visit(int number) {
  ByNeutron found;
  Bitboard cells = 0;
  if (sweep_ == 1) {
    cells = find_first_wins(number, found);
  } else {
    cells = sweep_ % 2 == 1 ? find_wins(number, found) : find_losses(number, found);
  }
  std::uint64_t count = 0;
  Bitboard changed = 0;
  for_each_cell(cells, [&](int neutron) {
    const std::size_t block = block_of(number, neutron);
    const ColouringSet settled = found[neutron] & open_[block];
    if (settled.empty()) return;
    found[neutron] = settled;
    changed |= cell_bit(neutron);
    count += settled.size();
    for_each_cell(sweep_, [&](int bit) { depth_bits_[bit][block] |= settled; });
    open_[block] = open_[block] - settled;
    if (open_[block].empty()) blocks_[number].open_cells &= ~cell_bit(neutron);
  });
  if (changed == 0) return 0;
  const Bitboard occupancy = occupancies_[number];
  successors_.add(verdict_sought(), occupancy, changed, found);
  return occupancy == board_.mirrored(occupancy) ? count : 2 * count;
}

Bitboard Retrograde::find_first_wins(int number, ByNeutron& found) {
  for_each_cell(blocks_[number].open_cells, [&](int neutron) {
    open_[block_of(number, neutron)] = board_.colourings().all();
    found[neutron] = board_.won_at_once(occupancies_[number], neutron);
  });
  return blocks_[number].open_cells;
}

/// Steps to a home row are left out: the first sweep took those that win, so the rest lose.
Bitboard Retrograde::list_landings(int number, Landings& landings) const {
  const Bitboard occupancy = occupancies_[number];
  Bitboard reached = 0;
  for_each_cell(blocks_[number].open_cells, [&](int neutron) {
    landings[neutron] = board_.landings(occupancy, neutron) & board_.neutron_cells(occupancy);
    reached |= landings[neutron];
  });
  return reached;
}

Bitboard Retrograde::find_wins(int number, ByNeutron& found) const {
  const Bitboard occupancy = occupancies_[number];
  Landings landings;
  Successors::Steps steps;
  successors_.list_steps(occupancy, list_landings(number, landings), steps);
  // Older losses have given all the wins that they can.
  Bitboard with_news = 0;
  const int listed = std::exchange(steps.count, 0);
  for (int i = 0; i < listed; ++i) {
    Successors::Step step = steps.list[i];
    step.neutron_cells = successors_.news_after(Successors::Lost, step);
    with_news |= step.neutron_cells;
    steps.list[steps.count] = step;
    steps.count += step.neutron_cells != 0 ? 1 : 0;
  }
  if (with_news == 0) return 0;

  ByNeutron winning;
  successors_.find_good_steps(Successors::Lost, occupancy, with_news, steps, winning);
  for_each_cell(blocks_[number].open_cells, [&](int neutron) {
    for_each_cell(landings[neutron] & with_news, [&](int to) { found[neutron] |= winning[to]; });
  });
  return blocks_[number].open_cells;
}

Bitboard Retrograde::find_losses(int number, ByNeutron& found) const {
  const Bitboard occupancy = occupancies_[number];
  Landings landings;
  Successors::Steps steps;
  successors_.list_steps(occupancy, list_landings(number, landings), steps);
  Bitboard with_news = 0;
  for (int i = 0; i < steps.count; ++i) {
    with_news |= successors_.news_after(Successors::Won, steps.list[i]);
  }
  Bitboard suspects = 0;
  Bitboard reached = 0;
  for_each_cell(blocks_[number].open_cells, [&](int neutron) {
    if (sweep_ > 2 && (landings[neutron] & with_news) == 0) return;
    suspects |= cell_bit(neutron);
    reached |= landings[neutron];
  });
  if (suspects == 0) return 0;

  ByNeutron escaping;
  successors_.find_good_steps(Successors::Won, occupancy, reached, steps, escaping);
  const ColouringSet lost_already = board_.lost_already(occupancy);
  for_each_cell(suspects, [&](int neutron) {
    ColouringSet lost = board_.colourings().all();
    for_each_cell(landings[neutron], [&](int to) { lost = lost - escaping[to]; });
    lost |= lost_already;
    found[neutron] = lost;
  });
  return suspects;
}

}  // namespace orbital

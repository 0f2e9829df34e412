#include "search/solver/neutron/table_writer.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <unistd.h>

#include "core/support/text.hpp"
#include "search/solver/neutron/table_format.hpp"

namespace orbital {
namespace {

namespace format = table_format;

constexpr std::size_t kWriteBytes = 4 * kMegabyte;

void append_block(const NeutronBoard& board, const Retrograde::Depths& depths, std::string& page) {
  format::BlockHeader header;
  for (int bit = 0; bit < Retrograde::kDepthBits; ++bit) {
    if (depths[bit] == board.colourings().all()) {
      header.common_bits |= 1 << bit;
    } else if (!depths[bit].empty()) {
      header.varying_bits |= 1 << bit;
    }
  }
  page += format::raw_bytes(header);
  for_each_cell(header.varying_bits, [&](int bit) {
    page += format::raw_bytes(depths[bit]).substr(0, format::set_bytes(board));
  });
}

std::string encode_page(const NeutronBoard& board, const Retrograde& solved, int page_number) {
  format::PageHeader header;
  std::string page(sizeof header, '\0');
  const int first = page_number * format::kOccupanciesPerPage;
  const int end = std::min(board.occupancy_count(), first + format::kOccupanciesPerPage);
  for (int number = first; number < end; ++number) {
    const Bitboard occupancy = solved.occupancy(number);
    if (!board.is_canonical(occupancy)) continue;
    header.starts[number - first] = static_cast<std::uint16_t>(page.size());
    for_each_cell(board.neutron_cells(occupancy),
                  [&](int neutron) { append_block(board, solved.depths(number, neutron), page); });
  }
  std::memcpy(page.data(), &header, sizeof header);
  header.checksum = format::page_checksum(board, page_number, page);
  std::memcpy(page.data(), &header, sizeof header);
  return page;
}

}  // namespace

std::uint64_t TableWriter::bytes_bound(const NeutronBoard& board) {
  const int pages = format::page_count(board);
  const std::uint64_t largest_block =
      sizeof(format::BlockHeader) + Retrograde::kDepthBits * format::set_bytes(board);
  return format::directory_entry(pages + 1) + pages * sizeof(format::PageHeader) +
         Retrograde::block_bound(board) * largest_block;
}

TableWriter::TableWriter(const NeutronBoard& board, Path path)
    : board_(board), path_(std::move(path)), partial_(partial_path(path_)), file_(partial_) {
  // The lock dies with its process, so what a killed build left behind is simply written over.
  if (!file_.lock(OpenFile::Wait::No)) {
    throw std::runtime_error("another process is already building " + quote(path_.string()));
  }
  file_.write_from(0, "");
}

TableWriter::~TableWriter() {
  if (!finished_) ::unlink(partial_.c_str());
}

void TableWriter::write(const Retrograde& solved,
                        const std::function<void(double part)>& progress) {
  const int pages = format::page_count(board_);
  std::uint64_t end = format::directory_entry(pages + 1);
  std::string directory(format::raw_bytes(end));
  std::string waiting;
  for (int page = 0; page < pages; ++page) {
    const std::string bytes = encode_page(board_, solved, page);
    waiting += bytes;
    end += bytes.size();
    directory += format::raw_bytes(end);
    if (waiting.size() >= kWriteBytes || page + 1 == pages) {
      file_.write_from(end - waiting.size(), waiting);
      waiting.clear();
      progress(static_cast<double>(page) / pages);
    }
  }

  format::Header header{.bytes = end,
                        .wins = solved.wins(),
                        .draws = solved.positions() - solved.wins() - solved.losses(),
                        .losses = solved.losses(),
                        .sweeps = static_cast<std::uint64_t>(solved.sweeps())};
  board_.name().copy(header.rules.data(), header.rules.size() - 1);
  header.checksum = format::header_checksum(header);
  OpenFile(partial_).write(std::string(format::raw_bytes(header)) + directory);
  file_.sync();
  rename(partial_, path_);
  finished_ = true;
}

}  // namespace orbital

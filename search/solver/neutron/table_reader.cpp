#include "search/solver/neutron/table_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/support/input_error.hpp"
#include "core/support/text.hpp"
#include "search/solver/neutron/table_format.hpp"

namespace orbital {

namespace format = table_format;

TableReader::TableReader(const NeutronBoard& board, const Path& path, std::string remedy)
    : board_(board), remedy_(std::move(remedy)), summary_{.path = path} {
  map_file();
  read_header();
}

void TableReader::refuse(const std::string& fault) const {
  throw InputError(fmt::format("'{}' {}\n{}", printable(summary_.path.string()), fault, remedy_));
}

std::string_view TableReader::part(std::string_view bytes, std::uint64_t offset,
                                   std::uint64_t size) const {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    refuse("is damaged: an offset in it is out of range");
  }
  return bytes.substr(offset, size);
}

template <class Plain>
Plain TableReader::read(std::string_view bytes, std::uint64_t offset) const {
  Plain plain;
  std::memcpy(static_cast<void*>(&plain), part(bytes, offset, sizeof plain).data(), sizeof plain);
  return plain;
}

void TableReader::map_file() {
  std::error_code ignored;
  if (!is_regular_file(summary_.path, ignored)) refuse("is not a file");
  const int file = ::open(summary_.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) refuse(fmt::format("cannot be read: {}", std::strerror(errno)));
  const auto size = static_cast<std::size_t>(::lseek(file, 0, SEEK_END));
  void* memory = size == 0 ? nullptr : ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  const int error = errno;
  ::close(file);
  if (size == 0) refuse("is truncated: it is empty");
  if (memory == MAP_FAILED) refuse(fmt::format("cannot be mapped: {}", std::strerror(error)));
  mapping_.reset(memory, [size](void* mapped) { ::munmap(mapped, size); });
  ::madvise(memory, size, MADV_RANDOM);
  file_ = {static_cast<const char*>(memory), size};
}

void TableReader::read_header() {
  if (!format::raw_bytes(format::kMagic).starts_with(file_.substr(0, format::kMagic.size()))) {
    refuse("is not an Orbital table");
  }
  if (file_.size() < sizeof(format::Header)) refuse("is truncated: it ends within its header");
  const auto header = read<format::Header>(file_, 0);
  if (header.version != format::kVersion) {
    refuse(fmt::format("is a table of version {}, but this Orbital reads version {}",
                       header.version, format::kVersion));
  }
  if (header.checksum != format::header_checksum(header)) {
    refuse("is damaged: its header fails its checksum");
  }
  const std::string rules(header.rules.begin(), std::ranges::find(header.rules, '\0'));
  if (rules != board_.name()) {
    refuse(fmt::format("is the table of {}, not of {}", printable(rules), board_.name()));
  }
  if (header.bytes != file_.size()) {
    refuse(fmt::format("is {}: it has {} bytes instead of {}",
                       file_.size() < header.bytes ? "truncated" : "damaged", file_.size(),
                       header.bytes));
  }
  summary_ = {summary_.path, header.bytes,  header.wins,
              header.draws,  header.losses, static_cast<int>(header.sweeps)};
}

std::string_view TableReader::verified_page(int page) const {
  const auto begin = read<std::uint64_t>(file_, format::directory_entry(page));
  const auto end = read<std::uint64_t>(file_, format::directory_entry(page + 1));
  const std::string_view bytes = part(file_, begin, end - begin);
  const auto header = read<format::PageHeader>(bytes, 0);
  if (header.checksum != format::page_checksum(board_, page, bytes)) {
    refuse(fmt::format("is damaged: page {} fails its checksum", page));
  }
  return bytes;
}

int TableReader::depth(const PositionText& position) const {
  Bitboard own = position.cells_of('w');
  Bitboard enemy = position.cells_of('b');
  Bitboard neutron = position.cells_of('n');
  if (position.side == Side::Black) {
    std::swap(own, enemy);
    for (Bitboard* cells : {&own, &enemy, &neutron}) *cells = board_.flipped(*cells);
  }
  if (!board_.is_canonical(own | enemy)) {
    for (Bitboard* cells : {&own, &enemy, &neutron}) *cells = board_.mirrored(*cells);
  }
  const Bitboard occupancy = own | enemy;
  const int number = board_.number_of(occupancy);
  const std::string_view page = verified_page(number / format::kOccupanciesPerPage);
  const int set_bytes = format::set_bytes(board_);

  std::uint64_t at = read<format::PageHeader>(page, 0).starts[number % format::kOccupanciesPerPage];
  for_each_cell(board_.neutron_cells(occupancy) & (neutron - 1), [&](int /*cell*/) {
    const auto earlier = read<format::BlockHeader>(page, at);
    at += sizeof earlier + std::popcount(earlier.varying_bits) * set_bytes;
  });
  const auto block = read<format::BlockHeader>(page, at);
  at += sizeof block;

  unsigned own_pawns = 0;
  for_each_cell(own, [&](int cell) { own_pawns |= 1U << place_among(occupancy, cell); });
  const int colouring = board_.colourings().number_of(own_pawns);
  int found = block.common_bits;
  for_each_cell(block.varying_bits, [&](int bit) {
    found |= ((read<std::uint8_t>(page, at + colouring / 8) >> (colouring % 8)) & 1) << bit;
    at += set_bytes;
  });
  return found;
}

}  // namespace orbital

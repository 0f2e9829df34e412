#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/support/files.hpp"
#include "search/solver/neutron/neutron_board.hpp"

/// What the reader and the writer of a table agree on. docs/solving.md describes the format.
namespace orbital::table_format {

static_assert(std::endian::native == std::endian::little, "tables are little-endian");

inline constexpr std::array<char, 8> kMagic{'O', 'R', 'B', 'T', 'A', 'B', 'L', 'E'};
inline constexpr std::uint64_t kVersion = 1;
/// Few enough that a probe can verify its whole page, and that offsets within one fit 16 bits.
inline constexpr int kOccupanciesPerPage = 16;

struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint64_t version = kVersion;
  std::array<char, 32> rules{};  ///< `NeutronBoard::name`, padded with zeros.
  std::uint64_t bytes = 0;
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  std::uint64_t sweeps = 0;
  std::uint64_t checksum = 0;  ///< Of everything before it.
};

struct PageHeader {
  std::uint64_t checksum = 0;  ///< Of the rest of the page.
  /// Where each canonical occupancy's blocks begin in the page.
  std::array<std::uint16_t, kOccupanciesPerPage> starts{};
};

/// A block holds the depths of one occupancy and one cell of the neutron. After this header comes a
/// set of colourings for each varying bit, lowest first.
struct BlockHeader {
  std::uint8_t common_bits = 0;   ///< Set in every depth.
  std::uint8_t varying_bits = 0;  ///< Set in some.
};

template <class Plain>
std::string_view raw_bytes(const Plain& plain) {
  return {reinterpret_cast<const char*>(&plain), sizeof plain};
}

inline int page_count(const NeutronBoard& board) {
  return (board.occupancy_count() + kOccupanciesPerPage - 1) / kOccupanciesPerPage;
}
/// Where a page's offset is kept. One more follows the last page's, for its end.
inline std::uint64_t directory_entry(int page) {
  return sizeof(Header) + page * sizeof(std::uint64_t);
}
inline int set_bytes(const NeutronBoard& board) { return (board.colourings().count() + 7) / 8; }

inline std::uint64_t header_checksum(const Header& header) {
  return checksum(raw_bytes(header).substr(0, offsetof(Header, checksum)));
}
/// The seed makes a sound page fail anywhere but in its own place in its own table.
inline std::uint64_t page_checksum(const NeutronBoard& board, int page, std::string_view bytes) {
  return checksum(bytes.substr(sizeof(PageHeader::checksum)), checksum(board.name(), page));
}

}  // namespace orbital::table_format

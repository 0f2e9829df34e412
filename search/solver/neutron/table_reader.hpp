#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "search/solver/neutron/neutron_board.hpp"
#include "search/solver/table.hpp"

namespace orbital {

/// The value for the side to move of a position with this depth.
constexpr int value_of_depth(int depth) {
  if (depth == 0) return 0;
  return depth % 2 == 1 ? 1 : -1;
}

/// A mapped table. Opening it reads only the header; each probe verifies the page that it uses.
class TableReader {
 public:
  /// `remedy` ends every message about a fault in the file. All of those are InputErrors.
  TableReader(const NeutronBoard& board, const Path& path, std::string remedy);

  const TableSummary& summary() const { return summary_; }
  /// The sweep that settled a position, which is odd for a win and even for a loss, or 0 for a
  /// draw. The position must be at the start of a turn, with the neutron off the home rows.
  int depth(const PositionText& position) const;

 private:
  [[noreturn]] void refuse(const std::string& fault) const;
  void map_file();
  void read_header();
  std::string_view verified_page(int page) const;
  std::string_view part(std::string_view bytes, std::uint64_t offset, std::uint64_t size) const;
  template <class Plain>
  Plain read(std::string_view bytes, std::uint64_t offset) const;

  const NeutronBoard& board_;
  std::string remedy_;
  TableSummary summary_;
  std::shared_ptr<void> mapping_;
  std::string_view file_;
};

}  // namespace orbital

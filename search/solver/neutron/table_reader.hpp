#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "search/solver/neutron/neutron_board.hpp"
#include "search/solver/table.hpp"

namespace orbital {

/// A position at the start of a turn, as its mover sees it, with the neutron off the home rows.
struct TurnStart {
  Bitboard own = 0;
  Bitboard enemy = 0;
  Bitboard neutron = 0;
};

/// A mapped table. Opening it reads only the header; each probe verifies the page that it uses.
class TableReader {
 public:
  /// `remedy` ends every message about a fault in the file. All of those are InputErrors.
  TableReader(const NeutronBoard& board, const Path& path, std::string remedy);

  const TableSummary& summary() const { return summary_; }
  /// 0 for a draw; else the sweep that settled it, which is odd for a win and even for a loss.
  int depth(TurnStart position) const;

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

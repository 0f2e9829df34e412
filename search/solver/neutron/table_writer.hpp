#pragma once

#include <cstdint>
#include <functional>

#include "core/support/open_file.hpp"
#include "search/solver/neutron/retrograde.hpp"

namespace orbital {

/// Writes a table beside `path`, and moves it there only when it is whole. Make it before solving:
/// it fails at once if the file cannot be written, or if another process is writing it.
class TableWriter {
 public:
  /// The most that a table of this board can take.
  static std::uint64_t bytes_bound(const NeutronBoard& board);

  TableWriter(const NeutronBoard& board, Path path);
  TableWriter(const TableWriter&) = delete;
  TableWriter& operator=(const TableWriter&) = delete;
  ~TableWriter();

  void write(const Retrograde& solved, const std::function<void(double part)>& progress);

 private:
  const NeutronBoard& board_;
  Path path_;
  Path partial_;
  OpenFile file_;
  bool finished_ = false;
};

}  // namespace orbital

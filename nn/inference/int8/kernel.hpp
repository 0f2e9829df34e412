#pragma once

// This header has no inline code, because the kernels are compiled for instruction sets that the
// rest of the program must not come to depend on.

#include <cstdint>

namespace orbital::int8 {

/// Activations stay in 0...127, so that AVX2's saturating multiply-add equals VNNI's exact one.
inline constexpr int kLargestValue = 127;
/// A multiply-add takes this many input channels at once.
inline constexpr int kGroup = 4;
/// AVX2 multiplies in pairs, and is much faster if it may add up a pair's products from so many
/// groups in 16 bits.
inline constexpr int kSpan = 4;
/// Output channels are padded to a multiple of this.
inline constexpr int kChannelMultiple = 16;
inline constexpr int kMostTileCells = 6;
inline constexpr int kMostTaps = 9;

/// A tile is the cells whose sums are in registers together. Listing their sources needs no padded
/// board, skips the taps that fall off it, and makes a wrap free.
struct Tile {
  int cell_count;
  int tap_count;
  int cells[kMostTileCells];
  int taps[kMostTaps];
  /// Gives the cell that each tap reads for each cell. One past the board is a cell of zeros.
  int sources[kMostTaps][kMostTileCells];
};

/// A job runs one layer on one position. Tensors are [cell, channel].
struct Job {
  const std::uint8_t* input;
  /// Counts the input groups: of one cell for a convolution, and of the whole input for a dense
  /// layer.
  int groups;
  int channels;
  int cells;
  int taps;
  /// [block, tap, group, channel in block, kGroup]. Each block is the largest power of two that
  /// fits both the channels left and the kernel's limit.
  const std::int8_t* weights;
  /// A depthwise layer has these instead, as [tap, channel]. Its sums fit in 16 bits.
  const std::int16_t* filters;
  /// [cell, tap]: where in the input a depthwise layer's tap reads.
  const std::uint32_t* tap_offsets;
  /// out = sum * scale + bias + added * added_scale + pattern_sums * pattern_scale, in this order.
  const float* scale;
  const float* bias;
  const std::uint8_t* added;
  /// The cells of `added` lie this far apart. With 0, every cell adds the same.
  int added_spacing;
  const float* added_scale;
  const std::int16_t* pattern_sums;
  const float* pattern_scale;
  /// Either `hidden` takes the rounded and clamped result, or `logits` the plain one.
  std::uint8_t* hidden;
  float* logits;
  const Tile* tiles;
  int tile_count;
  /// Has room for the output, or for `groups` numbers and one more.
  int* scratch;
  /// Most groups of the input are zero, as those of an encoding are.
  bool is_sparse;
  /// A result above 0 is squared before it is rounded.
  bool is_squared;
  /// No span's sums overflow.
  bool has_short_sums;
};

/// Adds up the rows of a pattern table in each run of lookups.
struct TableJob {
  const std::int8_t* table;
  int channels;
  const std::int32_t* rows;
  const std::int32_t* run_starts;
  int runs;
  std::int16_t* sums;
  int sums_spacing;
};

struct Kernel {
  const char* name;
  int tile_cells;
  int conv_block;
  int dense_block;
  void (*convolve)(const Job&);
  void (*dense)(const Job* jobs, int count);
  void (*filter)(const Job&);
  void (*look_up)(const TableJob&);
};

const Kernel& portable_kernel();
/// These exist on x86-64 only, and the CPU must have their instructions.
const Kernel& avx2_kernel();
const Kernel& avxvnni_kernel();
const Kernel& vnni_kernel();
/// This exists on 64-bit Arm only, and the CPU must have its instructions.
const Kernel& neon_kernel();

}  // namespace orbital::int8

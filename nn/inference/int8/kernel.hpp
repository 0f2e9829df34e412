#pragma once

// What the int8 kernels are given. It is plain data with no inline code, because the kernels are
// compiled for instruction sets that the rest of the program must not come to depend on.

#include <cstdint>

namespace orbital::int8 {

/// Activations stay in 0...127, so that AVX2's saturating multiply-add equals VNNI's exact one.
inline constexpr int kLargestValue = 127;
/// A multiply-add takes this many input channels at once.
inline constexpr int kGroup = 4;
/// Output channels are padded to a multiple of this.
inline constexpr int kChannelStep = 16;
inline constexpr int kMostTileCells = 6;
inline constexpr int kMostTaps = 9;

/// Cells whose sums are held in registers together. Explicit sources need no padded board, skip the
/// taps that fall off it, and make a wrap cost nothing.
struct Tile {
  int cell_count;
  int tap_count;
  int cells[kMostTileCells];
  int taps[kMostTaps];
  /// The cell that each tap reads for each cell. One past the board is a cell of zeros.
  int sources[kMostTaps][kMostTileCells];
};

/// One layer on one position. Tensors are [cell, channel].
struct Job {
  const std::uint8_t* input;
  /// Of one cell for a convolution, and of the whole input for a dense layer.
  int groups;
  int channels;
  int taps;
  /// [block, tap, group, channel in block, kGroup]. Each block is the largest power of two that
  /// fits both the channels left and the kernel's limit.
  const std::int8_t* weights;
  /// out = sum * scale + bias + added * added_scale, in this order.
  const float* scale;
  const float* bias;
  const std::uint8_t* added;
  /// From one cell of `added` to the next: 0 gives every cell the same.
  int added_spacing;
  const float* added_scale;
  /// Either this takes the rounded and clamped result, or `logits` the plain one.
  std::uint8_t* hidden;
  float* logits;
  const Tile* tiles;
  int tile_count;
  /// Room for `groups` numbers and one more.
  int* scratch;
  /// Whether most groups of the input are zero, as those of an encoding are.
  bool is_sparse;
  /// Whether a result above 0 is squared before it is rounded.
  bool is_squared;
};

struct Kernel {
  const char* name;
  int tile_cells;
  int conv_block;
  int dense_block;
  void (*convolve)(const Job&);
  /// One layer on several positions.
  void (*dense)(const Job* jobs, int count);
};

const Kernel& portable_kernel();
/// On x86-64 only, and only if the CPU has the instructions.
const Kernel& avx2_kernel();
const Kernel& avxvnni_kernel();
const Kernel& vnni_kernel();
/// The same on 64-bit Arm.
const Kernel& neon_kernel();

}  // namespace orbital::int8

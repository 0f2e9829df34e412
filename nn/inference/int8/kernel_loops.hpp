#pragma once

// Every int8 kernel uses these loops. Each kernel's file supplies `Simd`, its few vector
// operations, as a type of its own, so no compiled code is shared between instruction sets.

#include <cstring>

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

template <class Simd>
class KernelLoops {
 public:
  static constexpr Kernel describe(const char* name) {
    return {name, Simd::kTileCells, Simd::kConvBlock, Simd::kDenseBlock, convolve, dense};
  }

 private:
  using Sums = typename Simd::Sums;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr int kTilePositions = Simd::kTileCells < 4 ? Simd::kTileCells : 4;

  static void convolve(const Job& job) { convolve_blocks<Simd::kConvBlock>(job, 0); }

  /// Positions share each load of the weights, in tiles. Those left over, and sparse inputs, go one
  /// by one and skip their groups of zeros.
  static void dense(const Job* jobs, int count) {
    const int tiled = jobs->is_sparse ? 0 : count - count % kTilePositions;
    for (int i = tiled; i < count; ++i) list_active_groups(jobs[i]);
    dense_blocks<Simd::kDenseBlock>(jobs, tiled, count, 0);
  }

  /// Writes the number of non-zero groups to the scratch space, and then their indices.
  static void list_active_groups(const Job& job) {
    int* const active = job.scratch + 1;
    const std::uint8_t* const input = job.input;
    const int groups = job.groups;
    int count = 0;
    for (int group = 0; group < groups; ++group) {
      active[count] = group;
      count += load_group(input, group) != 0 ? 1 : 0;
    }
    job.scratch[0] = count;
  }

  static std::uint32_t load_group(const std::uint8_t* input, int group) {
    std::uint32_t four = 0;
    std::memcpy(&four, input + group * kGroup, kGroup);
    return four;
  }

  static const std::int8_t* block_weights(const Job& job, int first) {
    return job.weights + static_cast<std::int64_t>(first) * job.taps * job.groups * kGroup;
  }

  template <int kBlock>
  static void convolve_blocks(const Job& job, int first) {
    for (; first + kBlock <= job.channels; first += kBlock) {
      for (int i = 0; i < job.tile_count; ++i) {
        convolve_tile<kBlock, Simd::kTileCells>(job, job.tiles[i], first);
      }
    }
    if constexpr (kBlock > kChannelMultiple) convolve_blocks<kBlock / 2>(job, first);
  }

  template <int kBlock, int kCells>
  static void convolve_tile(const Job& job, const Tile& tile, int first) {
    if constexpr (kCells > 1) {
      if (tile.cell_count < kCells) return convolve_tile<kBlock, kCells - 1>(job, tile, first);
    }
    constexpr int kVectors = kBlock / kLanes;
    Sums sums[kCells][kVectors] = {};
    const int groups = job.groups;
    for (int t = 0; t < tile.tap_count; ++t) {
      const std::int8_t* weights =
          block_weights(job, first) + tile.taps[t] * groups * kBlock * kGroup;
      const std::uint8_t* inputs[kCells];
#pragma GCC unroll 8
      for (int c = 0; c < kCells; ++c) inputs[c] = job.input + tile.sources[t][c] * groups * kGroup;
      for (int group = 0; group < groups; ++group, weights += kBlock * kGroup) {
        Sums four[kCells];
#pragma GCC unroll 8
        for (int c = 0; c < kCells; ++c) four[c] = Simd::broadcast(load_group(inputs[c], group));
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
#pragma GCC unroll 8
          for (int c = 0; c < kCells; ++c) {
            Simd::multiply_add(sums[c][v], four[c], weights + v * kLanes * kGroup);
          }
        }
      }
    }
#pragma GCC unroll 8
    for (int c = 0; c < kCells; ++c) finish(job, sums[c], tile.cells[c], first);
  }

  /// A block's weights fit the first-level cache, so every position but the first finds them there.
  template <int kBlock>
  static void dense_blocks(const Job* jobs, int tiled, int count, int first) {
    for (; first + kBlock <= jobs->channels; first += kBlock) {
      for (int i = 0; i < tiled; i += kTilePositions) dense_tile<kBlock>(jobs + i, first);
      for (int i = tiled; i < count; ++i) dense_block<kBlock>(jobs[i], first);
    }
    if constexpr (kBlock > kChannelMultiple) dense_blocks<kBlock / 2>(jobs, tiled, count, first);
  }

  template <int kBlock>
  static void dense_tile(const Job* jobs, int first) {
    constexpr int kWidth = kBlock < Simd::kConvBlock ? kBlock : Simd::kConvBlock;
    constexpr int kVectors = kWidth / kLanes;
    const int groups = jobs->groups;
    for (int part = 0; part < kBlock; part += kWidth) {
      Sums sums[kTilePositions][kVectors] = {};
      const std::int8_t* weights = block_weights(*jobs, first) + part * kGroup;
      for (int group = 0; group < groups; ++group, weights += kBlock * kGroup) {
#pragma GCC unroll 8
        for (int i = 0; i < kTilePositions; ++i) {
          const Sums four = Simd::broadcast(load_group(jobs[i].input, group));
#pragma GCC unroll 8
          for (int v = 0; v < kVectors; ++v) {
            Simd::multiply_add(sums[i][v], four, weights + v * kLanes * kGroup);
          }
        }
      }
#pragma GCC unroll 8
      for (int i = 0; i < kTilePositions; ++i) finish(jobs[i], sums[i], 0, first + part);
    }
  }

  template <int kBlock>
  static void dense_block(const Job& job, int first) {
    constexpr int kVectors = kBlock / kLanes;
    Sums sums[kVectors] = {};
    for (int i = 1; i <= job.scratch[0]; ++i) {
      const int group = job.scratch[i];
      const Sums four = Simd::broadcast(load_group(job.input, group));
      const std::int8_t* weights = block_weights(job, first) + group * kBlock * kGroup;
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        Simd::multiply_add(sums[v], four, weights + v * kLanes * kGroup);
      }
    }
    finish(job, sums, 0, first);
  }

  /// All float arithmetic is here, in a fixed order, so that every kernel rounds alike.
  template <int kVectors>
  [[gnu::always_inline]] static void finish(const Job& shared, const Sums (&sums)[kVectors],
                                            int cell, int first) {
    const Job job = shared;  // A store of bytes could alias the original, and force reloads.
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const int channel = first + v * kLanes;
      const int place = cell * job.channels + channel;
      auto out = Simd::to_floats(sums[v]) * Simd::load(job.scale + channel) +
                 Simd::load(job.bias + channel);
      if (job.added != nullptr) {
        out = out + Simd::load(job.added + cell * job.added_spacing + channel) *
                        Simd::load(job.added_scale + channel);
      }
      if (job.is_squared) out = out * Simd::positive(out);
      if (job.hidden != nullptr) {
        Simd::store(job.hidden + place, out);
      } else {
        Simd::store(job.logits + place, out);
      }
    }
  }
};

}  // namespace orbital::int8

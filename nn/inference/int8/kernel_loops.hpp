#pragma once

// Every int8 kernel uses these loops. Each kernel's file supplies `Simd`, its few vector
// operations, as a type of its own, so no compiled code is shared between instruction sets.

#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "nn/inference/int8/kernel.hpp"

namespace orbital::int8 {

template <class Simd>
class KernelLoops {
 public:
  static constexpr Kernel describe(const char* name) {
    return {name,  Simd::kTileCells, Simd::kConvBlock, Simd::kDenseBlock, convolve,
            dense, filter,           look_up};
  }

 private:
  using Sums = typename Simd::Sums;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr int kTilePositions = Simd::kTileCells < 4 ? Simd::kTileCells : 4;

  static constexpr bool kTakesSpans = requires { &Simd::multiply_add_span; };
  using Floats = decltype(Simd::to_floats(Sums{}));
  using Shorts [[gnu::vector_size(2 * kChannelMultiple)]] = std::int16_t;

  /// All sums are found first and finished afterwards, since two short loops keep more of the CPU
  /// busy than one with long chains.
  static void convolve(const Job& job) {
    sum_products(job);
    finish_cells<2 * kChannelMultiple>(job, job.scratch, 0);
  }

  static void sum_products(const Job& job) {
    if constexpr (kTakesSpans) {
      if (job.has_short_sums && job.taps == 1) return mix_channels<Simd::kConvBlock>(job, 0);
      if (job.has_short_sums) return convolve_blocks<Simd::kConvBlock, kSpan>(job, 0);
    }
    convolve_blocks<Simd::kConvBlock, 1>(job, 0);
  }

  /// A 1x1 convolution in spans needs no tiles.
  template <int kBlock>
  static void mix_channels(const Job& shared, int first) {
    const Job job = shared;
    for (; first + kBlock <= job.channels; first += kBlock) {
      const std::uint8_t* input = job.input;
      for (int cell = 0; cell < job.cells; ++cell, input += job.groups * kGroup) {
        Sums sums[kBlock / kLanes] = {};
        multiply_spans(sums, input, job.groups, block_weights(job, first));
        store_sums(job.scratch + cell * job.channels + first, sums);
      }
    }
    if constexpr (kBlock > kChannelMultiple) mix_channels<kBlock / 2>(job, first);
  }

  template <int kVectors>
  [[gnu::always_inline]] static void multiply_spans(Sums (&sums)[kVectors],
                                                    const std::uint8_t* input, int groups,
                                                    const std::int8_t* weights) {
    constexpr int kStride = kVectors * kLanes * kGroup;
    for (int group = 0; group < groups; group += kSpan, weights += kSpan * kStride)
      multiply_groups<kSpan>(sums, input, group, weights, kStride);
  }

  template <int kVectors>
  [[gnu::always_inline]] static void store_sums(int* place, const Sums (&sums)[kVectors]) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) std::memcpy(place + v * kLanes, &sums[v], sizeof(Sums));
  }

  static Floats load_sums(const std::int16_t* numbers) { return Simd::load(numbers); }
  static Floats load_sums(const int* numbers) {
    Sums sums;
    std::memcpy(&sums, numbers, sizeof sums);
    return Simd::to_floats(sums);
  }

  template <int kBlock, class Number>
  static void finish_cells(const Job& shared, const Number* sums, int first) {
    const Job job = shared;  // A store of bytes could alias the original, and force reloads.
    for (; first + kBlock <= job.channels; first += kBlock) {
      for (int cell = 0; cell < job.cells; ++cell) {
        Floats out[kBlock / kLanes];
#pragma GCC unroll 8
        for (int v = 0; v < kBlock / kLanes; ++v)
          out[v] = load_sums(sums + cell * job.channels + first + v * kLanes);
        finish_floats(job, out, cell, first);
      }
    }
    if constexpr (kBlock > kChannelMultiple) finish_cells<kBlock / 2>(job, sums, first);
  }

  static void widen(const void* bytes, Shorts& shorts) {
#ifdef __AVX2__
    shorts = reinterpret_cast<Shorts>(
        _mm256_cvtepi8_epi16(_mm_loadu_si128(static_cast<const __m128i*>(bytes))));
#else
    using Bytes [[gnu::vector_size(kChannelMultiple)]] = std::int8_t;
    Bytes loaded;
    std::memcpy(&loaded, bytes, sizeof loaded);
    shorts = __builtin_convertvector(loaded, Shorts);
#endif
  }

  static void look_up(const TableJob& job) { look_up_blocks<8>(job, 0); }

  template <int kVectors>
  static void look_up_blocks(const TableJob& shared, int first) {
    const TableJob job = shared;
    constexpr int kBlock = kVectors * kChannelMultiple;
    for (; first + kBlock <= job.channels; first += kBlock) {
      for (int run = 0; run < job.runs; ++run) {
        Shorts sums[kVectors] = {};
        for (int i = job.run_starts[run]; i < job.run_starts[run + 1]; ++i) {
          const std::int8_t* row = job.table + std::int64_t{job.rows[i]} * job.channels + first;
#pragma GCC unroll 8
          for (int v = 0; v < kVectors; ++v) {
            Shorts part;
            widen(row + v * kChannelMultiple, part);
            sums[v] += part;
          }
        }
        std::memcpy(job.sums + run * job.sums_spacing + first, sums, sizeof sums);
      }
    }
    if constexpr (kVectors > 1) look_up_blocks<kVectors / 2>(job, first);
  }

  static void filter(const Job& shared) {
    const Job job = shared;
    auto* const sums = reinterpret_cast<std::int16_t*>(job.scratch);
    for (int first = 0; first < job.channels; first += kChannelMultiple) {
      Shorts weights[kMostTaps];
#pragma GCC unroll 9
      for (int tap = 0; tap < kMostTaps; ++tap)
        std::memcpy(&weights[tap], job.filters + tap * job.channels + first, sizeof(Shorts));
      const std::uint8_t* const input = job.input + first;
      const std::uint32_t* offsets = job.tap_offsets;
      for (int cell = 0; cell < job.cells; ++cell, offsets += kMostTaps) {
        Shorts sum{};
#pragma GCC unroll 9
        for (int tap = 0; tap < kMostTaps; ++tap) {
          Shorts values;
          widen(input + offsets[tap], values);
          sum += values * weights[tap];
        }
        std::memcpy(sums + cell * job.channels + first, &sum, sizeof sum);
      }
    }
    finish_cells<2 * kChannelMultiple>(job, sums, 0);
  }

  /// Adds the products of `kGroups` groups, whose weights lie `stride` apart.
  template <int kGroups, int kVectors>
  [[gnu::always_inline]] static void multiply_groups(Sums (&sums)[kVectors],
                                                     const std::uint8_t* input, int group,
                                                     const std::int8_t* weights, int stride) {
    Sums fours[kGroups];
#pragma GCC unroll 8
    for (int i = 0; i < kGroups; ++i) fours[i] = Simd::broadcast(load_group(input, group + i));
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      if constexpr (kGroups == 1) {
        Simd::multiply_add(sums[v], fours[0], weights + v * kLanes * kGroup);
      } else {
        Simd::multiply_add_span(sums[v], fours, weights + v * kLanes * kGroup, stride);
      }
    }
  }

  /// Positions share each load of the weights, in tiles. Those left over, and sparse inputs, go one
  /// by one and skip their groups of zeros.
  static void dense(const Job* jobs, int count) {
    if constexpr (kTakesSpans) {
      if (jobs->has_short_sums) return dense_spans<Simd::kDenseBlock>(jobs, count, 0);
    }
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

  template <int kBlock, int kGroups>
  static void convolve_blocks(const Job& job, int first) {
    for (; first + kBlock <= job.channels; first += kBlock) {
      for (int i = 0; i < job.tile_count; ++i) {
        convolve_tile<kBlock, kGroups, Simd::kTileCells>(job, job.tiles[i], first);
      }
    }
    if constexpr (kBlock > kChannelMultiple) convolve_blocks<kBlock / 2, kGroups>(job, first);
  }

  template <int kBlock, int kGroups, int kCells>
  static void convolve_tile(const Job& job, const Tile& tile, int first) {
    if constexpr (kCells > 1) {
      if (tile.cell_count < kCells)
        return convolve_tile<kBlock, kGroups, kCells - 1>(job, tile, first);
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
      for (int group = 0; group < groups; group += kGroups, weights += kGroups * kBlock * kGroup) {
#pragma GCC unroll 8
        for (int c = 0; c < kCells; ++c)
          multiply_groups<kGroups>(sums[c], inputs[c], group, weights, kBlock * kGroup);
      }
    }
#pragma GCC unroll 8
    for (int c = 0; c < kCells; ++c)
      store_sums(job.scratch + tile.cells[c] * job.channels + first, sums[c]);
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
        for (int i = 0; i < kTilePositions; ++i)
          multiply_groups<1>(sums[i], jobs[i].input, group, weights, 0);
      }
#pragma GCC unroll 8
      for (int i = 0; i < kTilePositions; ++i) finish(jobs[i], sums[i], first + part);
    }
  }

  template <int kBlock>
  static void dense_block(const Job& job, int first) {
    constexpr int kVectors = kBlock / kLanes;
    Sums sums[kVectors] = {};
    for (int i = 1; i <= job.scratch[0]; ++i) {
      const int group = job.scratch[i];
      multiply_groups<1>(sums, job.input, group,
                         block_weights(job, first) + group * kBlock * kGroup, 0);
    }
    finish(job, sums, first);
  }

  template <int kBlock>
  static void dense_spans(const Job* jobs, int count, int first) {
    for (; first + kBlock <= jobs->channels; first += kBlock) {
      for (const Job* job = jobs; job != jobs + count; ++job) {
        Sums sums[kBlock / kLanes] = {};
        multiply_spans(sums, job->input, job->groups, block_weights(*job, first));
        finish(*job, sums, first);
      }
    }
    if constexpr (kBlock > kChannelMultiple) dense_spans<kBlock / 2>(jobs, count, first);
  }

  template <int kVectors>
  [[gnu::always_inline]] static void finish(const Job& job, const Sums (&sums)[kVectors],
                                            int first) {
    Floats out[kVectors];
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) out[v] = Simd::to_floats(sums[v]);
    finish_floats(job, out, 0, first);
  }

  template <int kVectors, class Number>
  [[gnu::always_inline]] static void add_scaled(Floats (&out)[kVectors], const Number* numbers,
                                                const float* scale) {
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v)
      out[v] = out[v] + Simd::load(numbers + v * kLanes) * Simd::load(scale + v * kLanes);
  }

  /// All float arithmetic is here, in a fixed order, so that every kernel rounds alike.
  template <int kVectors>
  [[gnu::always_inline]] static void finish_floats(const Job& job, Floats (&out)[kVectors],
                                                   int cell, int first) {
    const int place = cell * job.channels + first;
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const int channel = first + v * kLanes;
      out[v] = out[v] * Simd::load(job.scale + channel) + Simd::load(job.bias + channel);
    }
    if (job.added != nullptr)
      add_scaled(out, job.added + cell * job.added_spacing + first, job.added_scale + first);
    if (job.pattern_sums != nullptr)
      add_scaled(out, job.pattern_sums + place, job.pattern_scale + first);
    if (job.is_squared) {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) out[v] = out[v] * Simd::positive(out[v]);
    }
    job.hidden != nullptr ? store_all(job.hidden + place, out) : store_all(job.logits + place, out);
  }

  template <class Number, int kVectors>
  [[gnu::always_inline]] static void store_all(Number* place, const Floats (&out)[kVectors]) {
    if constexpr (kVectors % 4 == 0 && requires { Simd::store_four(place, out); }) {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; v += 4) Simd::store_four(place + v * kLanes, out + v);
    } else {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) Simd::store(place + v * kLanes, out[v]);
    }
  }
};

}  // namespace orbital::int8

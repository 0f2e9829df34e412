#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace orbital {

/// Standard deviations on each side of a 95% interval.
inline constexpr double kZ95 = 1.959964;

/// An estimate with its 95% interval. Where there is none, as from one game, the bounds are NaN.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Wilson's interval for a share, which stays sound at none and at all.
inline Interval wilson_interval(double share, double n) {
  const double pull = kZ95 * kZ95 / n;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return {share, std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

inline Interval share_interval(std::int64_t hits, std::int64_t trials) {
  const auto n = static_cast<double>(trials);
  return trials == 0 ? Interval{0, 0, 1} : wilson_interval(static_cast<double>(hits) / n, n);
}

/// Weighted sums for a mean and its spread.
struct Moments {
  double weight = 0;
  double sum = 0;
  double square_sum = 0;

  void add(double value, double times = 1) {
    weight += times;
    sum += times * value;
    square_sum += times * value * value;
  }
  double mean() const { return weight > 0 ? sum / weight : 0; }
  double variance() const {
    return weight > 0 ? std::max(0.0, square_sum / weight - mean() * mean()) : 0;
  }
  Interval interval() const {
    const double reach = kZ95 * std::sqrt(variance() / std::max(1.0, weight - 1));
    return {mean(), mean() - reach, mean() + reach};
  }
};

/// What stands in place of `kZ95` when the spread is estimated from so few values.
inline double student_quantile(std::size_t values) {
  constexpr std::array kByFreedom{0.0, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  const std::size_t freedom = std::max<std::size_t>(values, 1) - 1;
  return freedom < kByFreedom.size() ? kByFreedom[freedom]
                                     : kZ95 + 2.72 / static_cast<double>(freedom);
}

/// Student's interval for the mean of a few repeats, widened to the reach of `pooled` if need be:
/// repeats that agree by luck do not make their games or positions any less random.
inline Interval replicate_interval(std::span<const double> repeats, const Interval& pooled) {
  Moments moments;
  for (const double value : repeats) moments.add(value);
  const double mean = moments.mean();
  const double reach = student_quantile(repeats.size()) / kZ95 * (moments.interval().high - mean);
  return {mean, mean - std::max(reach, pooled.value - pooled.low),
          mean + std::max(reach, pooled.high - pooled.value)};
}

/// For the mean of counts. If all n were alike, about 3 in n could still differ by one.
inline Interval count_interval(const Moments& counts) {
  const double spread = student_quantile(std::llround(counts.weight)) / kZ95 *
                        (counts.interval().high - counts.mean());
  const double reach = std::max(spread, 3 / std::max(1.0, counts.weight));
  return {counts.mean(), std::max(0.0, counts.mean() - reach), counts.mean() + reach};
}

/// For scores from 0 to 1. Two imagined wins and losses keep it open when all games end alike.
inline Interval score_interval(const Moments& scores) {
  Moments padded = scores;
  padded.add(0, kZ95 * kZ95 / 2);
  padded.add(1, kZ95 * kZ95 / 2);
  const Interval wide = padded.interval();
  return {scores.mean(), std::max(0.0, wide.low), std::min(1.0, wide.high)};
}

}  // namespace orbital

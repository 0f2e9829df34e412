#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace orbital {

/// A 95% interval reaches this many standard deviations to each side.
inline constexpr double kZ95 = 1.959964;

/// Holds an estimate and its 95% interval. The bounds are NaN if the data are too few for one.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Wilson's interval for a proportion stays sound at 0 and at 1.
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

/// Two methods met the same `trials`. In `gained` of them only the second had a hit, and in `lost`
/// only the first. Returns how much higher the second's rate is. Half a trial is added to each of
/// the four cases (Agresti and Min 2005), which keeps the interval sound when few trials differ.
inline Interval paired_difference(double gained, double lost, double trials) {
  const double padded = trials + 2;
  const double centre = (gained - lost) / padded;
  const double reach = kZ95 * std::sqrt(gained + lost + 1 - padded * centre * centre) / padded;
  return {(gained - lost) / trials, std::max(-1.0, centre - reach), std::min(1.0, centre + reach)};
}

/// Accumulates weighted sums for a mean and its variance.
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

/// Student's quantile replaces `kZ95` when the variance is estimated from few values.
inline double student_quantile(std::size_t values) {
  constexpr std::array kByFreedom{0.0, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
  const std::size_t freedom = std::max<std::size_t>(values, 1) - 1;
  return freedom < kByFreedom.size() ? kByFreedom[freedom]
                                     : kZ95 + 2.72 / static_cast<double>(freedom);
}

/// Returns Student's interval for the mean of a few repeats, but no narrower than `pooled`: repeats
/// that agree by luck do not make their games or positions any less random.
inline Interval replicate_interval(std::span<const double> repeats, const Interval& pooled) {
  Moments moments;
  for (const double value : repeats) moments.add(value);
  const double mean = moments.mean();
  const double reach = student_quantile(repeats.size()) / kZ95 * (moments.interval().high - mean);
  return {mean, mean - std::max(reach, pooled.value - pooled.low),
          mean + std::max(reach, pooled.high - pooled.value)};
}

/// The interval allows that, even if all n counts were equal, about 3 in n could differ by one.
inline Interval count_interval(const Moments& counts) {
  const double spread = student_quantile(std::llround(counts.weight)) / kZ95 *
                        (counts.interval().high - counts.mean());
  const double reach = std::max(spread, 3 / std::max(1.0, counts.weight));
  return {counts.mean(), std::max(0.0, counts.mean() - reach), counts.mean() + reach};
}

/// Scores run from 0 to 1. Two imagined wins and losses keep the interval open if all are equal.
inline Interval score_interval(const Moments& scores) {
  Moments padded = scores;
  padded.add(0, kZ95 * kZ95 / 2);
  padded.add(1, kZ95 * kZ95 / 2);
  const Interval wide = padded.interval();
  return {scores.mean(), std::max(0.0, wide.low), std::min(1.0, wide.high)};
}

}  // namespace orbital

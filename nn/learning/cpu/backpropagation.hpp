#pragma once

#include <span>
#include <vector>

#include "core/support/aligned.hpp"
#include "nn/learning/cpu/float_kernel.hpp"
#include "nn/learning/cpu/loss.hpp"
#include "nn/learning/cpu/table_learning.hpp"
#include "nn/learning/learner.hpp"

namespace orbital::cpu {

/// Finds a network's gradient on one thread, without LibTorch. It takes a few positions at a time
/// through all layers, so that their activations stay in the cache, and reads the input as a list
/// of marks. On networks this small that is several times as fast as autograd.
class Backpropagation {
 public:
  /// The gradient is that of a batch's mean loss, times `unit`.
  Backpropagation(const Architecture& architecture, const LearnerOptions& options, double unit,
                  const FloatKernel& kernel = *runnable_float_kernels().front());

  /// Copies the layers' weights. The table is read in place, so it must stay where it is.
  void set_parameters(std::span<float> parameters);

  /// Overwrites `gradient` with the layers' gradient from these rows of the batch, and adds the
  /// table's to `table_gradient()`. Returns their share of the batch's losses.
  LearnerStep find_gradient(int first_row, int rows, const FillRow& fill,
                            std::span<float> gradient);

  TableGradient& table_gradient() { return table_gradient_; }

 private:
  /// A matrix owns its rows, and a last row that stays zero.
  struct Matrix {
    Aligned<float> numbers;
    int stride = 0;
    int columns = 0;

    Rows from(int row = 0) { return {&numbers[std::size_t(row) * stride], stride, columns}; }
  };

  /// Each matrix has a row for every cell of every position.
  struct Tensor {
    int cells = 1;
    Matrix values{};
    Matrix gradient{};
    Matrix slopes{};
    /// Gives each number's place within a position, in the order of the logits.
    std::vector<int> places{};
  };

  struct Weights {
    /// `forward` and `gradient` have a row for each input and then one for the bias. `backward`
    /// has a row for each output, or a depthwise layer's taps in reverse.
    Matrix forward;
    Matrix backward;
    Matrix gradient;
    int inputs = 0;
    /// Gives the row of each of an output's weights.
    std::vector<int> row_of;
    /// A 3x3 convolution copies each cell's neighbourhood into one row.
    Matrix patches;
  };

  Matrix make_matrix(int rows, int columns) const;
  void prepare_tensor(int tensor);
  void prepare_weights(int layer);
  template <class Visit>
  void for_each_parameter(int layer, Visit visit) const;

  void read_inputs();
  /// Gives the rows that a layer multiplies by its weights.
  Rows left_factor(int layer, Matrix& source);
  bool is_sparse(int layer) const;
  void forward(int layer);
  void operate(int layer);
  void backward(int layer);
  void operate_backward(int layer);
  void copy_patches(int layer, bool is_backward);
  void add_patterns(int position);
  void learn_patterns(int position);
  RowList first_rows(int count) const { return {counting_.data(), count}; }

  void add_losses(int position, LearnerStep& losses);

  const Architecture& architecture_;
  int batch_size_;
  const FloatKernel& kernel_;
  Loss loss_;
  Heads heads_;
  int most_positions_;
  int positions_ = 0;
  std::vector<Example> examples_;
  std::vector<Tensor> tensors_;
  std::vector<Weights> weights_;
  Matrix patch_gradient_;
  std::vector<std::int32_t> counting_;
  /// [row, tap]: the row that the tap reads, or the row of zeros.
  std::vector<std::int32_t> tap_sources_;
  Rows table_{};
  TableGradient table_gradient_;
  std::vector<PatternLookup> lookups_;
  /// Holds one row of the table's width, before its channels are moved.
  Aligned<float> unmoved_;
};

}  // namespace orbital::cpu

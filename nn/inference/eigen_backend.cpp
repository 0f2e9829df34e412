#include <utility>

#include <Eigen/Core>

#include "nn/inference/inference.hpp"
#include "nn/inference/outputs.hpp"

namespace orbital {
namespace {

/// Tensors are [channel, cell] in column-major order, so each cell's channels lie together.
struct EigenNetwork {
  struct Parameters {
    /// Has a column for each (tap or cell, channel) of the input.
    Eigen::MatrixXf weights;
    Eigen::VectorXf bias;
  };

  explicit EigenNetwork(const Model& model)
      : architecture(model.architecture),
        parameters(architecture.layer_count()),
        table(Eigen::Map<const Eigen::MatrixXf>(model.table().data(),
                                                architecture.patterns().channels,
                                                architecture.pattern_index().rows())) {
    for (int i = 0; i < architecture.layout().cells() * 9; ++i)
      tap_sources.push_back(architecture.tap_source(i / 9, i % 9, 3));
    for (int i = 0; i < architecture.layer_count(); ++i) {
      const Layer& layer = architecture.layers()[i];
      if (layer.kind == Layer::Kind::Pool) continue;
      const auto fan_in = static_cast<int>(architecture.slot(i).fan_in());
      const int channels =
          layer.kind == Layer::Kind::Depthwise ? 1 : architecture.shape(layer.input).channels;
      const int places = fan_in / channels;
      const Eigen::Map<const Eigen::MatrixXf> stored(model.weights(i).data(), fan_in,
                                                     layer.channels);
      parameters[i].weights.resize(layer.channels, fan_in);
      for (int in = 0; in < fan_in; ++in) {
        parameters[i].weights.col(in % places * channels + in / places) =
            stored.row(in).transpose();
      }
      parameters[i].bias = Eigen::Map<const Eigen::VectorXf>(model.bias(i).data(), layer.channels);
    }
  }

  Architecture architecture;
  std::vector<Parameters> parameters;
  Eigen::MatrixXf table;
  /// [cell, tap], for a 3x3 kernel.
  std::vector<std::optional<int>> tap_sources;
};

class EigenBackend final : public Backend {
 public:
  EigenBackend(std::shared_ptr<const EigenNetwork> network, TensorObserver observer)
      : network_(std::move(network)),
        architecture_(network_->architecture),
        observer_(std::move(observer)),
        tensors_(architecture_.layer_count() + 1),
        lookup_(architecture_.pattern_index()) {}

  void forward(std::span<const Encoding* const> inputs, Logits& logits) override {
    logits.resize(inputs.size(), architecture_.layout().actions());
    for (std::size_t position = 0; position < inputs.size(); ++position) {
      tensors_[0].setZero(architecture_.shape(0).channels, architecture_.shape(0).cells);
      inputs[position]->for_each_mark([&](int plane, int cell) { tensors_[0](plane, cell) = 1; });
      lookup_.find_rows(*inputs[position]);
      for (int i = 0; i < architecture_.layer_count(); ++i) run_layer(i);
      collect_outputs(architecture_, position, logits, [&](int tensor, int cell, int channel) {
        return tensors_[tensor](channel, cell);
      });
    }
  }

 private:
  void run_layer(int index) {
    const Layer& layer = architecture_.layers()[index];
    const auto& [weights, bias] = network_->parameters[index];
    const Eigen::MatrixXf& in = tensors_[layer.input];
    Eigen::MatrixXf& out = tensors_[index + 1];
    if (layer.kind == Layer::Kind::Pool) {
      out = in.rowwise().mean();
    } else if (layer.kind == Layer::Kind::Conv) {
      if (layer.kernel > 1) gather_patches(in, layer);
      out.noalias() = weights * (layer.kernel > 1 ? patches_ : in);
      out.colwise() += bias;
    } else if (layer.kind == Layer::Kind::Depthwise) {
      gather_patches(in, layer);
      out = bias.replicate(1, in.cols());
      for (int tap = 0; tap < layer.taps(); ++tap)
        out.noalias() +=
            weights.col(tap).asDiagonal() * patches_.middleRows(tap * in.rows(), in.rows());
    } else {
      // Most inputs are zero, being bits or the output of a ReLU.
      out = bias;
      for (Eigen::Index i = 0; i < in.size(); ++i) {
        if (in(i) != 0) out.col(0) += in(i)*weights.col(i);
      }
    }
    if (index == 0) add_patterns(out);
    if (architecture_.spreads(index)) {
      out.colwise() += tensors_[*layer.add].col(0);
    } else if (layer.add) {
      out += tensors_[*layer.add];
    }
    if (layer.relu) out = out.cwiseMax(0.0F);
    if (layer.squared) out = out.cwiseMin(kSquaredClip).cwiseAbs2();
    if (observer_) observer_(index + 1, {out.data(), static_cast<std::size_t>(out.size())});
  }

  void add_patterns(Eigen::MatrixXf& out) const {
    const Eigen::MatrixXf& table = network_->table;
    const SymmetryGroup& group = architecture_.patterns().group;
    Eigen::VectorXf sum(table.rows());
    for (int run = 0; run < architecture_.pattern_index().runs(); ++run) {
      sum.setZero();
      for (const int row : lookup_.rows_of(run)) sum += table.col(row);
      group.add_image(run % group.size(), std::span<const float>(sum.data(), sum.size()),
                      out.col(run / group.size()).data());
    }
  }

  void gather_patches(const Eigen::MatrixXf& in, const Layer& layer) {
    patches_.setZero(layer.taps() * in.rows(), in.cols());
    for (int cell = 0; cell < in.cols(); ++cell) {
      for (int tap = 0; tap < layer.taps(); ++tap) {
        if (const auto source = network_->tap_sources[cell * 9 + tap]) {
          patches_.col(cell).segment(tap * in.rows(), in.rows()) = in.col(*source);
        }
      }
    }
  }

  std::shared_ptr<const EigenNetwork> network_;
  const Architecture& architecture_;
  TensorObserver observer_;
  std::vector<Eigen::MatrixXf> tensors_;
  Eigen::MatrixXf patches_;
  PatternLookup lookup_;
};

}  // namespace

BackendFactory eigen_backends(const Model& model, const TensorObserver& observer) {
  return [network = std::make_shared<EigenNetwork>(model), observer] {
    return std::make_unique<EigenBackend>(network, observer);
  };
}

}  // namespace orbital

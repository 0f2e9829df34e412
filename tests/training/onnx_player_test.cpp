#include "nn/checkpoint.hpp"
#include "tests/support/jobs.hpp"
#include "training/analyse.hpp"
#include "training/model_files.hpp"

namespace orbital {
namespace {

class OnnxPlayer : public Jobs {
 protected:
  void SetUp() override {
    if (!exists(program_file().parent_path() / "liborbital_onnx_runtime.so"))
      GTEST_SKIP() << "Orbital is built without ONNX Runtime";
  }
  static Analysis first_look(const std::string& player, const std::string& game) {
    return analyse({player, {game}, 0}).analysis;
  }
};

TEST_F(OnnxPlayer, AnswersAsTheModelThatWasExported) {
  export_model({{"best", "othello"}, "model.ONNX"});
  export_model({{"model.ONNX"}, "graph.safetensors"});
  const Analysis own = first_look("best:backend=eigen", "othello");
  for (const char* file : {"model.ONNX", "graph.safetensors"}) {
    const Analysis other = first_look(file, "othello");
    EXPECT_NEAR(other.wdl.win, own.wdl.win, 1e-4);
    EXPECT_NEAR(*other.margin, *own.margin, 0.01);
    EXPECT_REFUSED(first_look(file, "go"), "of another game: it plays othello");
  }
  std::string damaged = bytes_of("graph.safetensors");
  damaged[damaged.size() / 2] ^= 1;
  EXPECT_REFUSED(parse_checkpoint(damaged, "it"), "checksum");
  folder.write("cut.onnx", bytes_of("model.ONNX").substr(0, 999));
  EXPECT_REFUSED(first_look("cut.onnx", "othello"), "not an ONNX file");
}

TEST_F(OnnxPlayer, AStoredRunStillPlays) {
  EXPECT_EQ(first_look(test_data("run.v4-own"), "connect4").steps.size(), 7);
}

}  // namespace
}  // namespace orbital

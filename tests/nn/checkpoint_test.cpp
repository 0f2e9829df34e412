#include "nn/checkpoint.hpp"

#include "nn/inference/calibration.hpp"
#include "nn/inference/inference.hpp"
#include "nn/safetensors.hpp"
#include "tests/support/helpers.hpp"

namespace orbital {
namespace {

class Checkpoint : public testing::Test {
 protected:
  Model load(const std::string& content) const {
    std::ofstream(folder / "model", std::ios::binary) << content;
    return load_checkpoint(folder / "model");
  }

  /// With a right checksum, as a newer or a faulty writer would make it.
  std::string rewritten(const std::function<void(TensorFile&)>& change,
                        int version = kCheckpointVersion) const {
    TensorFile file = from_safetensors(bytes, "orbital-checkpoint", kCheckpointVersion);
    change(file);
    return to_safetensors(file, "orbital-checkpoint", version);
  }

  TempFolder folder;
  Model model = calibrated_random_model(find_game("gadis:rim=WBWB"), {NetworkKind::Conv, 1, 2}, 1);
  std::string bytes = checkpoint_bytes(model);
};

TEST_F(Checkpoint, RoundTrips) {
  const Model loaded = load(bytes);
  EXPECT_EQ(loaded.game, model.game);
  EXPECT_EQ(loaded.size, model.size);
  EXPECT_EQ(loaded.architecture.layers(), model.architecture.layers());
  EXPECT_EQ(loaded.parameters, model.parameters);
  EXPECT_EQ(loaded.quantisation.scales, model.quantisation.scales);
  EXPECT_EQ(checkpoint_bytes(loaded), bytes);
}

TEST_F(Checkpoint, IsAlwaysOfTheNewestVersion) {
  EXPECT_THAT(bytes, testing::HasSubstr(R"("format_version":"4")"));
  for (const Activation activation : {Activation::Relu, Activation::Squared}) {
    const Model go = calibrated_random_model(find_game("go:size=5"),
                                             {NetworkKind::Light, 2, 4, 2, activation}, 1);
    const std::string written = checkpoint_bytes(go);
    EXPECT_THAT(written, testing::HasSubstr(R"("format_version":"4")"));
    EXPECT_EQ(load(written).size, go.size);
    EXPECT_EQ(load(written).architecture.layers(), go.architecture.layers());
    EXPECT_EQ(checkpoint_bytes(load(written)), written);
  }
}

// Those releases stored the checksum of the file that they would write.
TEST_F(Checkpoint, KeepsTheChecksumThatEarlierReleasesGaveItsModel) {
  for (const std::string run : {"run.v2", "run.v2-width", "run.v2-squared", "run.v2-atoms"}) {
    const Path file = test_data(run + "/best.safetensors");
    EXPECT_EQ(model_checksum(load(checkpoint_bytes(load_checkpoint(file)))),
              checksum(bytes_of(file)))
        << run;
  }
}

TEST_F(Checkpoint, InHalvesRoundsOnlyItsWeights) {
  model = calibrated_random_model(find_game("connect4"), {NetworkKind::Dense, 2, 101}, 1);
  model.parameters[0] = 1.0007F;
  const std::string written = half_checkpoint_bytes(model);
  EXPECT_LT(written.size(), checkpoint_bytes(model).size() * 55 / 100);
  const Model loaded = load(written);
  EXPECT_EQ(loaded.parameters[0], 1 + 1.0F / 1024);
  EXPECT_THAT(loaded.parameters, testing::Pointwise(testing::FloatNear(5e-4F), model.parameters));
  EXPECT_TRUE(std::ranges::equal(loaded.bias(0), model.bias(0)));
  EXPECT_EQ(loaded.quantisation.scales, model.quantisation.scales);
  EXPECT_EQ(half_checkpoint_bytes(loaded), written);

  model.parameters[0] = 1e5F;
  EXPECT_REFUSED(half_checkpoint_bytes(model), "too large for float16");
}

TEST_F(Checkpoint, AnyChangedByteIsRefused) {
  for (std::size_t at = 0; at < bytes.size(); at += at < 4000 ? 3 : 101) {
    std::string damaged = bytes;
    damaged[at] ^= 1;
    EXPECT_THROW(load(damaged), InputError) << at;
  }
  bytes.back() ^= 1;
  EXPECT_REFUSED(load(bytes), "checksum");
}

TEST_F(Checkpoint, SaysWhatIsWrong) {
  for (const std::size_t length : {std::size_t{0}, std::size_t{100}, bytes.size() - 1}) {
    EXPECT_REFUSED(load(bytes.substr(0, length)), "cut short");
  }
  EXPECT_REFUSED(load("game: neutron\n"), "not a safetensors file");
  EXPECT_REFUSED(load(rewritten([](TensorFile&) {}, 5)), "format version '5'");
  EXPECT_REFUSED(load(rewritten([](TensorFile& file) { file.metadata["encoding_version"] = "9"; })),
                 "input encoding");
  EXPECT_REFUSED(load(rewritten([](TensorFile& file) { file.metadata["game"] = "atoms"; })),
                 "policy");
  EXPECT_REFUSED(load(rewritten([](TensorFile& file) { file.metadata["layers"] = "[1]"; })),
                 "malformed");
  EXPECT_REFUSED(load(rewritten([](TensorFile& file) { file.tensors.erase("stem.bias"); })),
                 "stem.bias");
  EXPECT_REFUSED(load(rewritten([](TensorFile& file) {
                   file.tensors["stem.bias"].values[0] = std::nanf("");
                 })),
                 "not finite");
}

TEST_F(Checkpoint, FitsOnlyItsOwnGameAndShape) {
  EXPECT_NO_THROW(expect_fits(model, find_game("gadis:rim=WWBB,max_turns=9")));
  EXPECT_REFUSED(expect_fits(model, find_game("gadis")), "inputs and actions differ");
  EXPECT_REFUSED(expect_fits(model, find_game("neutron")), "another game");
}

TEST_F(Checkpoint, FromBeforeItsGameGainedPlanesIsWidened) {
  for (const std::string game : {"atoms", "gadis"}) {
    bytes = bytes_of(test_data(game + ".v1.safetensors"));
    const Model old = load(bytes);
    ASSERT_LT(from_safetensors(bytes, "orbital-checkpoint", 1).tensors["stem.weight"].values.size(),
              old.weights(0).size());
    EXPECT_EQ(old.architecture.layout(), old.game->layout());
    EXPECT_EQ(load(checkpoint_bytes(old)).parameters, old.parameters);
    // Only planes that were added at the end can be made up for.
    EXPECT_REFUSED(load(rewritten([](TensorFile& file) {
                     file.metadata["input_planes"].insert(2, "other ");
                   })),
                   "stem.weight");
  }
}

// The fingerprints pin each game's encoding, its actions and the int8 arithmetic. If one changes,
// users' checkpoints would play differently: keep the old behaviour for the old version.
TEST_F(Checkpoint, OfAnEarlierReleaseStillGivesTheSameAnswers) {
  const std::map<std::string, std::uint64_t> fingerprints{
      {"neutron.v1", 9566105369259531779U},  {"bobail.v1", 431161969497261284U},
      {"atoms.v1", 7207405701382041924U},    {"gadis.v1", 18081509901514962634U},
      {"connect4.v1", 5731487338120431811U}, {"connect4.v3", 13243892518412219286U}};
  for (const auto& [file, expected] : fingerprints) {
    const Model old = load_checkpoint(test_data(file + ".safetensors"));
    const auto backend = make_backends(old, BackendKind::Int8, "cpu")();
    std::uint64_t fingerprint = 0;
    Logits logits;
    for (State state(*old.game); !state.finished();) {
      backend->forward_one(state.encoding(), logits);
      const std::vector<std::string> names = legal_step_names(state);
      for (const std::string& name : names) {
        const float logit = logits.policy[parse_step(state, name)] + logits.value[0];
        fingerprint =
            checksum(name + std::to_string(std::bit_cast<std::uint32_t>(logit)), fingerprint);
      }
      state.play(parse_step(state, names[state.steps() * 7 % names.size()]));
    }
    EXPECT_EQ(fingerprint, expected) << file;
  }
}

}  // namespace
}  // namespace orbital

// The code for a GPU runs here on a stand-in, which keeps a GPU's rules and counts its traffic.

#include "nn/inference/device_name.hpp"
#include "nn/inference/inference.hpp"
#include "tests/support/jobs.hpp"
#include "tests/torch/stand_in.hpp"
#include "training/analyse.hpp"
#include "training/check_device.hpp"
#include "training/data/replay.hpp"
#include "training/selfplay/sampled_games.hpp"
#include "training/tournament.hpp"

namespace orbital {
namespace {

const std::string kDevice = "stand_in:1";

class OnADevice : public Jobs {
 protected:
  ~OnADevice() override {
    stand_in::misplaces_next_tensor = false;
    stand_in::miscomputes_outputs = false;
    stand_in::miscomputes_gradients = false;
  }

  /// Between them, they have every kind of layer and target, a wrap, and planes of two words.
  static std::vector<Model> models() {
    using enum NetworkKind;
    constexpr Activation kSquared = Activation::Squared;
    return {calibrated_random_model(find_game("go"), {Depthwise, 2, 16, 2, kSquared, 2}, 1),
            calibrated_random_model(find_game("gadis"), {Conv, 1, 8, 1}, 1),
            calibrated_random_model(find_game("othello:size=6"),
                                    {Dense, 1, 64, 0, kSquared, 2, true}, 1),
            calibrated_random_model(find_game("ur:pieces=2"), {Light, 1, 8}, 1)};
  }

  static Samples games_of(const Model& model, std::uint64_t seed) {
    const SelfPlaySettings settings{.games = 2, .sims = 2};
    return play_for_samples(*model.game,
                            selfplay_setup(settings, std::make_shared<Model>(model), Resources{}),
                            selfplay_plan(settings, seed, 1), 0.9)
        .samples;
  }

  static TrainRequest small_run(const std::string& device, const std::string& out) {
    TrainRequest request =
        run_of("connect4",
               "generations=2 network.kind=conv network.blocks=1 network.channels=8 "
               "network.patterns=0 selfplay.games=128 selfplay.sims=4 learner.batch_size=64 "
               "learner.learning_rate=0.01 learner.precision=float32 replay.window=10000 "
               "evaluation.sims=2 evaluation.games=4 evaluation.suite=none "
               "evaluation.openings=random evaluation.baselines=[]",
               out);
    request.compute.device = device;
    return request;
  }
};

TEST_F(OnADevice, ABatchCostsOneCopyEachWayAndGoesInAsBits) {
  for (const Model& model : models()) {
    const std::vector<CalibrationPosition> positions = random_positions(*model.game, 32, 1);
    std::vector<const Encoding*> inputs;
    inputs.reserve(positions.size());
    for (const CalibrationPosition& position : positions) inputs.push_back(&position.input);
    const auto backend = make_backends(model, std::nullopt, kDevice)();
    Logits found;
    stand_in::take_traffic();
    backend->forward(inputs, found);
    const stand_in::Traffic traffic = stand_in::take_traffic();
    EXPECT_EQ(traffic.copies_in, 1);
    EXPECT_EQ(traffic.copies_out, 1);
    EXPECT_EQ(traffic.waits, 1);
    EXPECT_EQ(traffic.bytes_in, 32 * std::ssize(std::as_bytes(inputs[0]->words())));

    inputs.resize(21);
    backend->forward(inputs, found);
    Logits wanted;
    eigen_backends(model)()->forward(inputs, wanted);
    for (const auto head : {&Logits::policy, &Logits::value, &Logits::margin})
      EXPECT_THAT(found.*head, testing::Pointwise(testing::FloatNear(0.05F), wanted.*head));
  }
}

TEST_F(OnADevice, AnUpdateWaitsOnceAndLearnsWhatTheCpuDoesAsTheWindowMoves) {
  for (const Model& model : models()) {
    LearnerOptions options{.batch_size = 64, .precision = Precision::Float32};
    const auto on_cpu = torch_learner(model, {}, options);
    options.device = kDevice;
    const auto on_device = torch_learner(model, {}, options);
    ReplayWindow window(*model.game);
    for (int step = 0; step < 6; ++step) {
      const bool moves = step % 2 == 0;
      if (moves) window.add(games_of(model, step));
      if (step == 4) window.shrink_to(window.size() - window.generation(0).size());
      stand_in::take_traffic();
      const LearnerStep found = on_device->step(window.batch(1, step), 1e-4);
      const stand_in::Traffic traffic = stand_in::take_traffic();
      const LearnerStep wanted = on_cpu->step(window.batch(1, step), 1e-4);
      for (const auto loss : {&LearnerStep::policy_loss, &LearnerStep::value_loss,
                              &LearnerStep::margin_loss, &LearnerStep::cell_loss})
        EXPECT_NEAR(found.*loss, wanted.*loss, 2e-3) << model.game->name() << " " << step;
      if (moves) continue;
      EXPECT_EQ(traffic.waits, 1);
      EXPECT_EQ(traffic.copies_in, 1);
      EXPECT_EQ(traffic.bytes_in, 64 * 16);
    }
    EXPECT_THAT(on_device->parameters(),
                testing::Pointwise(testing::FloatNear(5e-4F), on_cpu->parameters()));
  }
}

TEST_F(OnADevice, ATensorInTheWrongPlaceFails) {
  const Model model = calibrated_random_model(find_game("connect4"), {NetworkKind::Conv, 1, 8}, 1);
  const auto backend = make_backends(model, std::nullopt, kDevice)();
  const Encoding input = State(*model.game).encoding();
  Logits logits;
  stand_in::misplaces_next_tensor = true;
  EXPECT_THAT([&] { backend->forward_one(input, logits); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("wrong device")));
}

TEST_F(OnADevice, TrainsAsTheCpuDoes) {
  train(small_run("cpu", "cpu"));
  stand_in::take_traffic();
  train(small_run(kDevice, "device"));
  const stand_in::Traffic traffic = stand_in::take_traffic();
  const std::vector<Json> wanted = lines_in("cpu/metrics.jsonl");
  const std::vector<Json> found = lines_in("device/metrics.jsonl");
  ASSERT_EQ(found.size(), 2);
  for (const char* loss : {"policy_loss", "value_loss"})
    EXPECT_NEAR(found[1][loss].get<double>(), wanted[1][loss].get<double>(), 0.08) << loss;
  // The pipeline puts many games' positions into a batch.
  EXPECT_GT(traffic.copies_out, 100);
  EXPECT_LT(traffic.copies_out, found[0]["simulations"].get<int>() / 4);
  EXPECT_EQ(parse_json(bytes_of("device/provenance.json"))[0]["device"], kDevice);

  TrainRequest longer = small_run("cpu", "device");
  longer.overrides.front() = "generations=3";
  EXPECT_EQ(train(longer)->generations, 3);
}

TEST_F(OnADevice, PlaysATournamentAsTheCpuDoes) {
  const auto games_on = [](const std::string& device, const std::string& out) {
    tournament({.players = {"best:sims=4,backend=torch", "greedy"},
                .position = {.game_name = "connect4"},
                .games = 20,
                .openings = "random",
                .out = out,
                .compute = {.device = device}});
    return lines_in(out);
  };
  const std::vector<Json> wanted = games_on("cpu", "cpu.jsonl");
  stand_in::take_traffic();
  const std::vector<Json> found = games_on(kDevice, "device.jsonl");
  EXPECT_GT(stand_in::take_traffic().operations, 0);
  ASSERT_EQ(found.size(), 20);
  int same = 0;
  for (std::size_t i = 0; i < found.size(); ++i)
    same += found[i]["moves"] == wanted[i]["moves"] ? 1 : 0;
  EXPECT_GE(same, 16);
}

TEST_F(OnADevice, AnalysesAsTheCpuDoes) {
  const auto analysis_on = [](const std::string& device) {
    return analyse({.player = "best:sims=300",
                    .position = {.game_name = "connect4", .moves = "4 4 5"},
                    .compute = {.threads = 1, .device = device}})
        .json();
  };
  const Json wanted = analysis_on("cpu");
  stand_in::take_traffic();
  const Json found = analysis_on(kDevice);
  EXPECT_GT(stand_in::take_traffic().operations, 0);
  EXPECT_EQ(found["best"], wanted["best"]);
  EXPECT_NEAR(found["wdl"][0].get<double>(), wanted["wdl"][0].get<double>(), 0.05);
}

TEST_F(OnADevice, CheckPassesASoundDeviceAndMeasuresIt) {
  const Json found = check_device({"othello:size=4", {.device = kDevice}, 0.001}).json();
  EXPECT_EQ(found["passed"], true) << found;
  EXPECT_EQ(found["device"], kDevice);
  for (const Json& network : found["networks"]) {
    EXPECT_GT(network["outputs"]["error"], 0);
    EXPECT_GT(network["on_device"]["evaluations_per_second"], 0);
    EXPECT_GT(network["on_cpu"]["learned_per_second"], 0);
  }
}

TEST_F(OnADevice, CheckAndTrainRefuseADeviceThatMiscomputes) {
  for (const auto& [fault, cause] : {std::pair(&stand_in::miscomputes_outputs, "its outputs"),
                                     {&stand_in::miscomputes_gradients, "its gradient"},
                                     {&stand_in::misplaces_next_tensor, "wrong device"}}) {
    *fault = true;
    EXPECT_FALSE(check_device({"connect4", {.device = kDevice}, 0}).passes()) << cause;
    *fault = true;
    EXPECT_THAT([] { train(small_run(kDevice, "device")); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(cause)));
    EXPECT_FALSE(exists(folder / "device"));
    *fault = false;
  }
}

TEST_F(OnADevice, TheRanksOfAMachineTakeItsDevicesInTurn) {
  for (const auto& [rank, device] :
       {std::pair("0", "stand_in:0"), {"1", "stand_in:1"}, {"2", "stand_in:0"}}) {
    ::setenv("OMPI_COMM_WORLD_LOCAL_RANK", rank, 1);
    EXPECT_EQ(checked_device("Stand_in"), device);
    EXPECT_EQ(checked_device("stand_in:1"), "stand_in:1");
  }
  ::unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
  EXPECT_REFUSED(checked_device("stand_in:2"), "only 2");
}

}  // namespace
}  // namespace orbital

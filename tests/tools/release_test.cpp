// What a release offered goes on being offered. Each file in tests/data/releases was written from
// that release's own program, and is never edited.

#include "tests/tools/program.hpp"

namespace orbital {
namespace {

/// "/players/*/elo: number" for each value. Null fits any type, so it has none.
void add_fields(const Json& json, const std::string& path, std::set<std::string>& fields) {
  fields.insert(path);
  if (!json.is_null()) fields.insert(path + ": " + json.type_name());
  // One game gives no interval.
  if (json.is_null() && (path.ends_with("/low") || path.ends_with("/high")))
    fields.insert(path + ": number");
  if (!json.is_structured()) return;
  for (const auto& [key, value] : json.items())
    add_fields(value, path + "/" + (json.is_array() ? "*" : key), fields);
}

class Release : public Program, public testing::WithParamInterface<const char*> {
 protected:
  static void expect_fields(const std::string& answer, const Json& released,
                            const std::string& of) {
    std::set<std::string> fields;
    for (const Json& line : json_lines(answer)) add_fields(line, "", fields);
    for (const Json& field : released)
      EXPECT_TRUE(fields.contains(field)) << of << " lost " << field;
  }

  Json release = parse_json(bytes_of(test_data(std::string("releases/") + GetParam() + ".json")));
};

TEST_P(Release, KeepsItsFlagsAndConfigKeys) {
  for (const auto& [command, words] : release["help"].items()) {
    const std::vector<std::string> help = split_words(output(command + " --help"), ",");
    for (const Json& word : words)
      EXPECT_THAT(help, testing::Contains(word.get<std::string>())) << command;
  }
}

// A script that a later release holds with all the same fields stands only in that release's file.
TEST_P(Release, KeepsItsJsonFields) {
  for (const auto& [script, fields] : release["scripts"].items()) {
    const Outcome outcome = shell(script);
    ASSERT_EQ(outcome.status, 0) << script << ": " << outcome.errors;
    expect_fields(outcome.out, fields, script);
  }
}

TEST_P(Release, KeepsItsRoutes) {
  output("train run/config.yaml");
  shell("mkdir runs; mv run runs");
  // Bash speaks TCP itself, so the test needs no HTTP client.
  folder.write("ask", R"sh(
coproc orbital serve --port 0 --json
server=$COPROC_PID
read -r address <&"${COPROC[0]}"
port=${address##*:}
exec 3<>"/dev/tcp/127.0.0.1/${port%%/*}"
printf '%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s' "$1" "${#2}" "$2" >&3
cat <&3
kill "$server")sh");
  for (const Json& route : release["routes"]) {
    const std::string request = route["request"];
    const std::string answer =
        shell("bash ask " + shell_word(request) + " " + shell_word(route.value("body", ""))).out;
    ASSERT_THAT(answer, testing::StartsWith("HTTP/1.1 " + json_line(route["status"]))) << request;
    if (route.contains("fields"))
      expect_fields(answer.substr(answer.find("\r\n\r\n")), route["fields"], request);
  }
}

INSTANTIATE_TEST_SUITE_P(Of, Release, testing::Values("0.1.0", "0.2.0"));

}  // namespace
}  // namespace orbital

#include "tools/web/server.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>
#include <httplib.h>

#include "core/support/input_error.hpp"
#include "core/support/shipped.hpp"
#include "core/support/text.hpp"
#include "tools/web/game_files.hpp"

namespace orbital {
namespace {

using httplib::Request;
using httplib::Response;

/// The longest game that any option allows fits.
constexpr std::int64_t kLargestRequest = std::int64_t{256} * 1024;
constexpr const char* kHtml = "text/html; charset=utf-8";
constexpr const char* kPagePolicy = "default-src 'self'; frame-ancestors 'none'";
constexpr const char* kReportPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

enum Status {
  BadRequest = 400,
  Forbidden = 403,
  NotFound = 404,
  WrongMethod = 405,
  Overtaken = 409,
  LengthRequired = 411,
  TooLarge = 413,
  Fault = 500
};

/// Answers in JSON for a program, and in words for someone who opened an address.
void refuse(const Request& request, Response& response, int status, const std::string& cause) {
  response.status = status;
  if (request.path.starts_with("/api/") ||
      request.get_header_value("Accept") == "application/json") {
    response.set_content(json_line({{"error", cause}}), "application/json");
  } else {
    response.set_content(cause + '\n', "text/plain; charset=utf-8");
  }
}

/// Runs before a body is read. Returns whether the request may go on.
bool admit(const Request& request, Response& response, const std::string& host) {
  const auto header = [&](const char* name) {
    return request.has_header(name) ? std::optional(request.get_header_value(name)) : std::nullopt;
  };
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  const bool is_api = request.path.starts_with("/api/");
  const auto length = parse_integer(header("Content-Length").value_or(only_reads ? "0" : ""));
  const bool has_file = request.path == "/api/open" || request.path == "/api/save";
  const std::int64_t most_bytes = has_file ? std::int64_t{kLargestOpenedFile} : kLargestRequest;
  if (const auto cause = foreign_request(header("Host").value_or(""), header("Origin"), host)) {
    refuse(request, response, Forbidden, *cause);
  } else if (is_api ? request.method != "POST" : !only_reads) {
    response.set_header("Allow", is_api ? "POST" : "GET, HEAD");
    refuse(request, response, WrongMethod,
           is_api ? "this address takes POST" : "this address takes GET");
  } else if (request.is_multipart_form_data()) {
    refuse(request, response, BadRequest, "the body must be JSON, not a form");
  } else if (!length || header("Transfer-Encoding") || header("Content-Encoding")) {
    refuse(request, response, LengthRequired, "a request needs a plain body of a stated length");
  } else if (*length > most_bytes) {
    refuse(request, response, TooLarge, fmt::format("a request has at most {} bytes", most_bytes));
  } else {
    return true;
  }
  return false;
}

httplib::Server::Handler guarded(httplib::Server::Handler answer) {
  return [answer = std::move(answer)](const Request& request, Response& response) {
    try {
      answer(request, response);
    } catch (const Cancelled&) {
      refuse(request, response, Overtaken, "a later request of this client has cancelled this one");
    } catch (const InputError& error) {
      refuse(request, response, BadRequest, error.what());
    } catch (const std::exception& error) {
      refuse(request, response, Fault, error.what());
    }
  };
}

void send_page_file(const Request& request, Response& response) {
  static const std::map<std::string, const char*> types{{".html", kHtml},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".svg", "image/svg+xml"}};
  const Path name = request.path == "/" ? "/index.html" : request.path;
  const auto content =
      shipped_file((name == "/palette.css" ? "training/report" : "tools/web/page") + name.string());
  if (!content) return refuse(request, response, NotFound, "there is no such page");
  response.set_header("Content-Security-Policy", kPagePolicy);
  response.set_content(std::string(*content), types.at(name.extension().string()));
}

/// A file comes as it is, since it may be in any encoding, and its options come in the address.
Json file_request(const Request& request, const std::string& bytes) {
  Json asked{{"text", bytes}};
  for (const char* key : {"game", "position", "name", "number", "encoding"}) {
    if (request.has_param(key)) asked[key] = request.get_param_value(key);
  }
  return asked;
}

void add_routes(httplib::Server& server, Api& api) {
  for (const auto& [path, answer] : {std::pair{"/api/catalogue", &Api::catalogue},
                                     {"/api/position", &Api::position},
                                     {"/api/analysis", &Api::analysis},
                                     {"/api/review", &Api::review},
                                     {"/api/count", &Api::count},
                                     {"/api/open", &Api::open},
                                     {"/api/save", &Api::save}}) {
    // The body is read here, or the library would take what `curl -d` sends for a short form.
    server.Post(path, [&api, method = answer](const Request& request, Response& response,
                                              const httplib::ContentReader& read) {
      std::string body;
      read(
          [&](const char* bytes, std::size_t count) { return !body.append(bytes, count).empty(); });
      guarded([&](const Request&, Response&) {
        const Json asked = method == &Api::open ? file_request(request, body) : parse_json(body);
        response.set_content(json_line((api.*method)(asked)), "application/json");
      })(request, response);
    });
  }
  server.Get("/report", guarded([&api](const Request& request, Response& response) {
               const std::optional<std::string> page = api.report(request.get_param_value("run"));
               if (!page)
                 return refuse(request, response, NotFound,
                               "no listed run has that name and a report");
               response.set_header("Content-Security-Policy", kReportPolicy);
               response.set_content(*page, kHtml);
             }));
  server.Get(R"(/[\w.]{0,40})", guarded(send_page_file));
}

}  // namespace

void serve(Api& api, const std::string& host, int port,
           const std::function<void(int port)>& on_ready) {
  httplib::Server server;
  // On a reused connection, the unread body of a refused request would pass for the next request.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(kLargestOpenedFile);
  server.set_default_headers(
      {{"X-Content-Type-Options", "nosniff"}, {"Cache-Control", "no-store"}});
  // The library's default would let a second server share the port in silence.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    using enum httplib::Server::HandlerResponse;
    return admit(request, response, host) ? Unhandled : Handled;
  });
  server.set_error_handler([](const Request& request, Response& response) {
    if (!response.body.empty()) return;
    refuse(request, response, response.status,
           response.status == NotFound ? "there is no such page" : "the request cannot be read");
  });
  add_routes(server, api);

  errno = 0;
  int bound = port;
  if (port == 0) bound = server.bind_to_any_port(host);
  if (bound < 0 || (port != 0 && !server.bind_to_port(host, port))) {
    throw InputError(
        fmt::format("cannot listen on {}, port {}: {}\nchoose another --port or --host",
                    quote(host), port, errno != 0 ? std::strerror(errno) : "no such address"));
  }
  on_ready(bound);
  if (!server.listen_after_bind()) throw std::runtime_error("the server stopped listening");
}

}  // namespace orbital

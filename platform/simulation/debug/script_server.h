#pragma once

#include <deque>
#include <optional>
#include <string>

#include "platform/base/json.h"
#include "platform/simulation/run/awaited_output.h"
#include "platform/simulation/run/simulation.h"

namespace ringvp::platform {

// Serves a `Chip` of the Python package. Each request and each reply is a line of JSON, with bytes
// in hexadecimal. The chip stands still from a reply until a request asks it to run.
class ScriptServer : public RunObserver, private Input {
 public:
  ScriptServer(Simulation& simulation, Console& console, int socket);

  void reached(std::uint32_t pc) override;
  void warned(const Warning& warning) override;
  void tick() override;
  bool rescues(const Exit& exit) override;
  void finished(const Outcome& outcome) override;

 private:
  // What ends a run of the chip.
  struct Goal {
    Cycles deadline = 0;
    std::optional<AwaitedOutput> output;
    std::vector<std::uint32_t> addresses;
    bool is_the_end = false;
    bool is_at_once = false;
  };

  std::optional<char> read() override;
  [[nodiscard]] bool is_ready(int /*milliseconds*/) const override {
    return !input_.empty() || goal_.is_the_end;
  }
  void hear(std::string_view bytes);

  // Answers the open request with why the chip stands, and serves others until one makes it run.
  void stand(const std::string& reason);
  std::optional<std::string> receive();
  void reply(json::object fields);
  // Gives nothing for a request that makes the chip run. Throws if the request is bad.
  std::optional<json::object> answer(const json::object& request);
  void set_goal(const json::object& request);
  std::uint32_t address_of(const json::value& place, std::size_t size);
  std::vector<std::uint32_t> entries_of(const json::value& place);
  void give_up(const std::string& reason);
  void abandon();

  Simulation& simulation_;
  int socket_;
  ByteInput requests_;
  bool is_connected_ = true;
  bool has_ended_ = false;
  Goal goal_;
  std::optional<Cycles> stood_at_;  // An instruction that it stood before is no new arrival.
  std::deque<char> input_;
  bool gave_the_end_ = false;
  // These two have come since the last reply.
  std::string output_;
  json::array warnings_;
  unsigned ticks_ = 0;
};

}  // namespace ringvp::platform

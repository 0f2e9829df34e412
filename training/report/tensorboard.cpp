// An event file is a run of checksummed records, each a protobuf message. Scalars need so few of
// its fields that they are written here, which keeps protobuf out of the main library.

#include "training/report/tensorboard.hpp"

#include <bit>
#include <string_view>

namespace orbital {
namespace {

enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };
enum EventField { WallTime = 1, Step = 2, FileVersion = 3, Summary = 5, SessionLog = 7 };
enum SessionField { Status = 1 };
enum SessionStatus { Start = 1 };
enum SummaryField { Value = 1 };
enum ValueField { Tag = 1, SimpleValue = 2 };

template <class Unsigned>
std::string little_endian(Unsigned number) {
  std::string bytes;
  for (std::size_t i = 0; i < sizeof(number); ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

std::string field(int number, WireType type, const std::string& bytes) {
  return varint(number << 3 | type) + (type == Delimited ? varint(bytes.size()) : "") + bytes;
}

/// The format asks for a CRC-32C that is rotated and offset.
std::string masked_checksum(std::string_view bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0x82F63B78U);
  }
  return little_endian(std::rotr(~crc, 15) + 0xA282EAD8U);
}

std::string record(const std::string& event) {
  const std::string length = little_endian<std::uint64_t>(event.size());
  return length + masked_checksum(length) + event + masked_checksum(event);
}

}  // namespace

// A second start makes a running TensorBoard drop what it read from an earlier file.
std::string tensorboard_header() {
  return record(field(FileVersion, Delimited, "brain.Event:2")) +
         record(field(SessionLog, Delimited, field(Status, Varint, varint(Start))));
}

std::string tensorboard_scalars(std::int64_t step, double seconds,
                                const std::map<std::string, double>& scalars) {
  std::string summary;
  for (const auto& [tag, value] : scalars) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    summary += field(Value, Delimited,
                     field(Tag, Delimited, tag) + field(SimpleValue, Fixed32, little_endian(bits)));
  }
  return record(field(WallTime, Fixed64, little_endian(std::bit_cast<std::uint64_t>(seconds))) +
                field(Step, Varint, varint(step)) + field(Summary, Delimited, summary));
}

}  // namespace orbital

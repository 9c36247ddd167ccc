#include "platform/base/digest.h"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace ringvp::platform {

std::string digest_of(std::string_view bytes) {
  return to_string(boost::uuids::name_generator_sha1({})(bytes.data(), bytes.size()));
}

}  // namespace ringvp::platform

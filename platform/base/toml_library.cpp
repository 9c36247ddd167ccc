// Some bad files, such as `[=`, break the parser's assertions, and then get a proper error. So they
// are neither checked nor, as NDEBUG would have it, assumed.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>

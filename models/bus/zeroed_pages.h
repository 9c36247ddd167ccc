#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace ringvp::models {

// Zero bytes that take host memory only as they are touched.
class ZeroedPages {
 public:
  explicit ZeroedPages(std::size_t size)
      : size_(size),
        pages_(mmap(nullptr, size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (pages_ == MAP_FAILED) throw std::bad_alloc();
  }
  ZeroedPages(const ZeroedPages&) = delete;
  ZeroedPages& operator=(const ZeroedPages&) = delete;
  ~ZeroedPages() { munmap(pages_, size_); }

  [[nodiscard]] std::uint8_t* data() const { return static_cast<std::uint8_t*>(pages_); }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t size_;
  void* pages_;
};

}  // namespace ringvp::models

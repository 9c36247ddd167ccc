#pragma once

#include <cstdint>
#include <memory>
#include <string>

// Verilator installs an FST writer: fstapi in its older releases, and fstcpp in the newer ones.
#if __has_include(<fstapi.h>)
#include <fstapi.h>

namespace ringvp::traces {

// The file is complete once this is gone. It has no date, so the same run gives the same file.
class FstFile {
 public:
  static constexpr bool kWritesUnknowns = true;

  FstFile(const std::string& path, int exponent) : file_(fstWriterCreate(path.c_str(), 1)) {
    if (!file_) return;
    fstWriterSetPackType(file_.get(), FST_WR_PT_LZ4);
    fstWriterSetTimescale(file_.get(), exponent);
    fstWriterSetVersion(file_.get(), "ringvp");
    fstWriterSetDate(file_.get(), "");
  }

  [[nodiscard]] bool is_open() const { return file_ != nullptr; }
  void enter_scope(const std::string& name) {
    fstWriterSetScope(file_.get(), FST_ST_VCD_MODULE, name.c_str(), nullptr);
  }
  void leave_scope() { fstWriterSetUpscope(file_.get()); }
  std::uint32_t add_wire(const std::string& name, std::uint32_t width) {
    return fstWriterCreateVar(file_.get(), FST_VT_VCD_WIRE, FST_VD_IMPLICIT, width, name.c_str(),
                              0);
  }
  void set_time(std::uint64_t time) { fstWriterEmitTimeChange(file_.get(), time); }
  void set(std::uint32_t wire, const char* digits) {
    fstWriterEmitValueChange(file_.get(), wire, digits);
  }
  void flush() { fstWriterFlushContext(file_.get()); }

 private:
  using Context = std::remove_pointer_t<decltype(fstWriterCreate("", 0))>;
  struct Close {
    void operator()(Context* file) const { fstWriterClose(file); }
  };
  std::unique_ptr<Context, Close> file_;
};

}  // namespace ringvp::traces

#else
#include <fstcpp/fstcpp_writer.h>
#include <unistd.h>

namespace ringvp::traces {

class FstFile {
 public:
  static constexpr bool kWritesUnknowns = false;

  FstFile(const std::string& path, int exponent)
      : file_(text(path)), is_open_(access(path.c_str(), W_OK) == 0) {
    file_.setTimecale(static_cast<std::int8_t>(exponent));
    file_.setWriter(text("ringvp"));
    file_.setDate(text(std::string(sizeof file_.getHeader().m_date - 1, ' ')));
  }

  [[nodiscard]] bool is_open() const { return is_open_; }
  void enter_scope(const std::string& name) {
    file_.setScope(fst::Hierarchy::ScopeType::VCD_MODULE, text(name), text(""));
  }
  void leave_scope() { file_.upscope(); }
  std::uint32_t add_wire(const std::string& name, std::uint32_t width) {
    return file_.createVar(fst::Hierarchy::VarType::VCD_WIRE,
                           fst::Hierarchy::VarDirection::IMPLICIT, width, text(name), 0);
  }
  void set_time(std::uint64_t time) { file_.emitTimeChange(time); }
  void set(std::uint32_t wire, const char* digits) { file_.emitValueChange(wire, digits); }
  void flush() { file_.flushValueChangeData(); }

 private:
  static fst::string_view_pair text(std::string_view view) {
    return fst::make_string_view_pair(view.data(), view.size());
  }

  fst::Writer file_;
  bool is_open_;
};

}  // namespace ringvp::traces
#endif

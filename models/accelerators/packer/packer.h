#pragma once

#include <optional>

#include "models/accelerators/packer/datapaths/field_packer.h"
#include "models/accelerators/packer/datapaths/hint_coder.h"
#include "models/accelerators/packer/registers.h"
#include "models/block/datapath_block.h"

namespace ringvp::models {

class Packer : public DatapathBlock {
 public:
  Packer(const sc_core::sc_module_name& name, const BlockContext& context, unsigned lanes);

  [[nodiscard]] Datapath& datapath() override;
  [[nodiscard]] std::vector<Datapath*> datapaths() override;

 private:
  // What a command needs in a slot that it names.
  enum class Content { unused, polynomial, bytes };
  struct Operands {
    Content d = Content::unused, b = Content::unused, w = Content::unused;
  };

  static Operands operands_of(regs::PackerCommand command);
  [[nodiscard]] std::optional<std::string> refusal_of_slots(const Operands& operands);
  [[nodiscard]] std::optional<std::string> refusal_of_fields();
  [[nodiscard]] std::optional<std::string> refusal_of_numbers(regs::PackerCommand command);
  void start(std::uint32_t code, Cycles at) override;
  Cycles launch(regs::PackerCommand command);
  [[nodiscard]] bool takes_data(const Spec& spec) const override;
  [[nodiscard]] unsigned bytes_in_use(const Spec& operand, Content content);
  void follow_secrets(SlotUse slots) override;
  void conclude() override;

  Ring ring_;
  FieldPacker fields_;
  std::optional<HintCoder> hints_;
  regs::PackerCommand command_ = regs::PackerCommand::erase;
  unsigned most_hints_ = 0;
};

}  // namespace ringvp::models

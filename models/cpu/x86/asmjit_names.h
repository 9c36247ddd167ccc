#pragma once

#include <asmjit/x86.h>

// The translator is written in the names of asmjit 1.18 and later. Debian's has the older ones.
#if ASMJIT_LIBRARY_VERSION < 0x011200
// NOLINTBEGIN(readability-identifier-naming)
#define code_size codeSize
#define copy_flattened_data copyFlattenedData
#define embed_uint64 embedUInt64
#define handle_error handleError
#define is_reg isReg
#define negate_cond negateCond
#define new_label newLabel
#define relocate_to_base relocateToBase
#define set_error_handler setErrorHandler
// NOLINTEND(readability-identifier-naming)
#endif
